/** The bundle of a class's pages. The page says which of them it is. */
const { role } = document.body.dataset;
if (role === "phone") import("../classroom/phone.js");
else if (role === "notes") import("../classroom/notes.js");
else import("../classroom/projector.js");

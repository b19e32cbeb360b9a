/** Addresses on the server that sent this bundle, which lies in chalk/<version>/dist/. */

/** Give the address of one of our routes, such as "qr". @param {string} path */
export const serverUrl = (path) => new URL(`../../${path}`, import.meta.url);

/** Give the address of one of our static files. @param {string} name */
export const assetUrl = (name) => new URL(`../${name}`, import.meta.url);

"""The guards on private parts of Streamlit and Starlette, judged by their effect.

A real server runs with an audit hook. It records what is opened for writing, and it records and
stops every lookup and connection, so nothing leaves the machine.
"""

import sys
from urllib.request import Request, urlopen

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tools.harness import serving

RECORDED = """
import os, sys
sys.dont_write_bytecode = True

def record(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        print("WROTE", arguments[0], flush=True)
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        if "127.0.0.1" not in repr(arguments[event == "socket.connect"]):
            print("LOOKED UP", arguments, flush=True)
            raise OSError("This test has no network.")

sys.addaudithook(record)
from chalkplot.ui.hosts.server import housekeeping
if not {guarded}:
    housekeeping.keep_uploads_off_the_disk = housekeeping.look_up_no_address = lambda: None
from chalkplot import launch
launch.main()
"""


def upload(server):
    with connect(f"{server.url.replace('http', 'ws')}/_stcore/stream", proxy=None) as socket:
        socket.send(BackMsg(rerun_script={"page_name": "glossary"}).SerializeToString())
        while not (message := ForwardMsg.FromString(socket.recv(60))).HasField("new_session"):
            pass
        session = message.new_session.initialize.session_id
        head = b'--cut\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
        body = head + b"1,2\n" * 2**19 + b"\r\n--cut--\r\n"
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        place = f"{server.url}/_stcore/upload_file/{session}/file"
        with urlopen(Request(place, body, kind, method="PUT")) as answer:
            assert answer.status == 204


@pytest.mark.parametrize("guarded", [True, False])
def test_no_upload_reaches_the_disk_and_no_address_is_looked_up(guarded):
    """Without the guards both happen, which shows that the recorder would see them."""
    program = RECORDED.format(guarded=guarded)
    command = [sys.executable, "-c", program, "--server.enableXsrfProtection=false"]
    with serving(command) as server:
        started = len(server.log())
        upload(server)
        address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin="http://stranger.invalid", proxy=None).close()
        log = server.log()
    assert ("WROTE" in log[started:], "LOOKED UP" in log) == (not guarded, not guarded), log

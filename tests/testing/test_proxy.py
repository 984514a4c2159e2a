import socket
from random import Random

import pytest

from tickwire.testing import Proxy


@pytest.fixture
def network():
    """A proxy, and a function that returns both ends of a new connection through it."""
    ends = []
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        Proxy(listener.getsockname()[1]) as proxy,
    ):

        def connect():
            ends.append(socket.create_connection(("127.0.0.1", proxy.port), timeout=30))
            ends.append(listener.accept()[0])
            return ends[-2:]

        yield proxy, connect
    for end in ends:
        end.close()


def is_cut(end):
    try:
        return end.recv(1) == b""
    except ConnectionError:
        return True


def test_jitter_keeps_bytes_in_order_up_to_the_close(network):
    proxy, connect = network
    proxy.latency, proxy.jitter = 0.01, 0.05
    near, far = connect()
    sent = Random(0).randbytes(100_000)
    near.sendall(sent)
    near.shutdown(socket.SHUT_WR)
    with far.makefile("rb") as arriving:
        assert arriving.read() == sent


def test_a_stall_holds_bytes_and_a_close_until_it_is_restored(network):
    proxy, connect = network
    near, far = connect()
    proxy.stall()
    near.sendall(b"held")
    near.close()
    far.settimeout(0.05)
    with pytest.raises(TimeoutError):
        far.recv(4)
    far.settimeout(30)
    proxy.restore()
    assert (far.recv(4), is_cut(far)) == (b"held", True)


def test_a_drop_cuts_both_ends_and_new_connections_until_it_is_restored(network):
    proxy, connect = network
    near, far = connect()
    proxy.drop()
    assert is_cut(near) and is_cut(far)
    with socket.create_connection(("127.0.0.1", proxy.port), timeout=30) as refused:
        assert is_cut(refused)
    proxy.restore()
    near, far = connect()
    far.sendall(b"back")
    assert near.recv(4) == b"back"

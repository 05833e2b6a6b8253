"""On PYTHONPATH, this stops every Python process from reaching past the loopback interface."""

import ipaddress
import os
import socket
import sys


def is_local(host):
    host = host.decode() if isinstance(host, bytes) else host
    if host in (None, "", "localhost", socket.gethostname()):
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if not is_local(host):
        with open(os.environ["GUARD_LOG"], "a") as log:  # noqa: PTH123
            log.write(f"{event} {host} {sys.argv[0]}\n")
        raise PermissionError(f"the test guard blocked {host}")


sys.addaudithook(guard)

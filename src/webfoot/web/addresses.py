"""Which network addresses belong to the public Internet. A page must not steer the spider to any other."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

# NAT64, and the two obsolete ways to write an IPv4 address as the last 32 bits of an IPv6 one.
_CARRY_IPV4 = (IPv6Network("64:ff9b::/96"), IPv6Network("::/96"), IPv6Network("::ffff:0:0:0/96"))


def is_public(ip: str) -> bool:
    """Whether `ip` is a global unicast address. An IPv4 address wrapped in an IPv6 one is judged as itself.

    >>> is_public("1.1.1.1"), is_public("192.168.0.1"), is_public("::ffff:127.0.0.1")
    (True, False, False)
    """
    address = ip_address(ip)
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRY_IPV4):
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return False
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not address.is_multicast and not address.is_reserved


def is_local_name(host: str) -> bool:
    """Whether a host name shows, without being resolved, that it is not on the public Internet.

    >>> [is_local_name(host) for host in ("localhost", "[::1]", "intranet", "db.internal", "example.org")]
    [True, True, True, True, False]
    """
    try:
        return not is_public(host.strip("[]"))
    except ValueError:
        name = host.rstrip(".")
        return "." not in name or name.endswith((".localhost", ".local", ".internal", ".home.arpa"))

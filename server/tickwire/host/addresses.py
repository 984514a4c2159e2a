"""The addresses by which other devices reach this computer."""

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be on the Wi-Fi first."""
    ranked = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(ranked, key=lambda row: row[:2])]

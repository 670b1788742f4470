"""This computer's addresses, from its list of interfaces. Nothing is ever connected to."""

from ipaddress import IPv4Address
from typing import NamedTuple

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

LOOPBACK = "127.0.0.1"
_Flag, _Type = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "tap", "vpn")


class Network(NamedTuple):
    name: str
    address: str


def networks() -> list[Network]:
    """The likeliest to hold the players' phones comes first: a private address, on real Wi-Fi."""
    ranked = []
    for interface in QNetworkInterface.allInterfaces():
        flags, name = interface.flags(), interface.humanReadableName()
        if flags & _Flag.IsLoopBack or not (flags & _Flag.IsUp and flags & _Flag.IsRunning):
            continue
        is_virtual = interface.type() == _Type.Virtual or any(word in name.lower() for word in _VIRTUAL)
        for entry in interface.addressEntries():
            ip = entry.ip()
            if ip.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol and not ip.isLinkLocal():
                rank = (not IPv4Address(ip.toString()).is_private, is_virtual, interface.type() != _Type.Wifi)
                ranked.append((rank, Network(name, ip.toString())))
    return [network for _rank, network in sorted(ranked)]

"""Which screen shows which window."""

from game.sandbox.client.client import Client
from game.sandbox.client.ui.creative.catalogue import Bookmark
from game.sandbox.client.ui.windows.alchemy import AlchemyScreen
from game.sandbox.client.ui.windows.bag import BagScreen, FurnaceScreen
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.client.ui.windows.chests import ChestScreen, MachineScreen
from game.sandbox.client.ui.windows.desk import DeskScreen
from game.sandbox.client.ui.windows.displays import FrameScreen, SignScreen
from game.sandbox.client.ui.windows.pets import PetScreen
from game.sandbox.client.ui.windows.reading import ReadingScreen
from game.sandbox.client.ui.windows.trading import TradingScreen
from game.sandbox.protocol.views import (
    AlchemyView,
    BagView,
    ChestView,
    DeskView,
    FrameView,
    FurnaceView,
    MachineView,
    PetView,
    ReadingView,
    SignView,
    TradeView,
)


def window_screen(client: Client, bookmark: Bookmark, item: str) -> WindowScreen | None:
    """For the window that is open. The bag opens at `item`, if there is one."""
    match view := client.window.view:
        case BagView():
            return BagScreen(client, view, bookmark, item)
        case FurnaceView():
            return FurnaceScreen(client, view)
        case PetView():
            return PetScreen(client, view)
        case MachineView():
            return MachineScreen(client, view)
        case ChestView():
            return ChestScreen(client, view)
        case ReadingView():
            return ReadingScreen(client, view)
        case SignView():
            return SignScreen(client, view)
        case FrameView():
            return FrameScreen(client, view)
        case DeskView():
            return DeskScreen(client)
        case AlchemyView():
            return AlchemyScreen(client, view)
        case TradeView():
            return TradingScreen(client, view)
    return None

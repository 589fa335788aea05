"""The 3D view of one realm, as a widget."""

import gc
import math
from contextlib import ExitStack
from dataclasses import replace

from panda3d.core import LVecBase4f

from game.engine.services import Services
from game.engine.ui.viewport import Viewport
from game.engine.ui.widget import Widget
from game.sandbox.client.audio.soundscape import Soundscape
from game.sandbox.client.client import Client
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.atmosphere import GLOOM_REACH, Atmosphere
from game.sandbox.client.render.bosses import BossesView, Zones
from game.sandbox.client.render.camera import CameraRig
from game.sandbox.client.render.clouds import Clouds, CloudSea
from game.sandbox.client.render.context import Part, SceneContext, Shared, supported, works
from game.sandbox.client.render.creatures import PARTS as CREATURE_PARTS
from game.sandbox.client.render.cut_land import CutLand
from game.sandbox.client.render.drift import MotesView, Shafts, Spray
from game.sandbox.client.render.drops import DropsView
from game.sandbox.client.render.growth import PARTS as GROWTH_PARTS
from game.sandbox.client.render.guides import GuidesView
from game.sandbox.client.render.hand import HandView
from game.sandbox.client.render.machines import GearsView, SlidesView
from game.sandbox.client.render.offscreen import Finish, Mirror, Shadows
from game.sandbox.client.render.particles import Particles, Rain
from game.sandbox.client.render.pieces import PARTS as PIECE_PARTS
from game.sandbox.client.render.previews import PreviewView
from game.sandbox.client.render.quality import chosen_quality
from game.sandbox.client.render.realms import PARTS as REALM_PARTS
from game.sandbox.client.render.sites import SitesView
from game.sandbox.client.render.sky import SkyView
from game.sandbox.client.render.target import TargetView
from game.sandbox.client.render.vehicles import PARTS as VEHICLE_PARTS
from game.sandbox.client.render.whole_land import WholeLand
from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Edited, Event

LEVEL_PITCH = 35  # degrees
CAVE_SECONDS = 30  # that a card keeps caves for, or every doorway would have all land meshed again
AIR_PARTS = (SkyView, Clouds, CloudSea, MotesView, Shafts)  # these read the atmosphere
PARTS: tuple[type[Part], ...] = (
    HandView,
    TargetView,
    SitesView,
    GuidesView,
    PreviewView,
    DropsView,
    GearsView,
    Particles,
    Rain,
    *VEHICLE_PARTS,  # before their riders
    *CREATURE_PARTS,
    *REALM_PARTS,
    BossesView,
    Zones,
    *GROWTH_PARTS,
    *PIECE_PARTS,
)


class Scene(Viewport):
    def __init__(self, client: Client, services: Services) -> None:
        self.context = context = SceneContext(client, services, chosen_quality(services.settings))
        super().__init__(services.window, context.camera)
        self._window = services.window.output
        self.cleanup.callback(self._window.set_clear_color_active, True)
        self.streamer = Streamer(client, thrifty=context.software)
        self.cleanup.callback(self.streamer.close)
        self._sounds = Soundscape(client, services)
        self.cleanup.callback(self._sounds.close)
        self.rig, self._air = CameraRig(context), Atmosphere(context)
        self.land = (CutLand if context.software else WholeLand)(context, self.streamer)
        self._parts: list[Part] = [self.rig, self._air, Spray(context, self.streamer)]
        self._parts.append(SlidesView(context, self.streamer))
        self._parts += [kind(context, self._air) for kind in AIR_PARTS]
        self._parts += [kind(context) for kind in PARTS]
        self._shadows: Shadows | None = None
        self._mirror: Mirror | None = None
        self._finish: Finish | None = None
        self._passes = self.cleanup.enter_context(ExitStack())
        self._copies, self._copying = 1, self.cleanup.enter_context(ExitStack())
        self._caves_until = -1.0
        self._revision, self._unheard = -1, 0.0
        self._set_up_for: tuple[object, ...] = ()
        self._passes_for: tuple[object, ...] = ()
        for part in self._parts:
            self.cleanup.callback(part.close)
        gc.freeze()  # or each full collection would walk all the content, in the middle of a frame
        self.cleanup.callback(services.settings.watch("sandbox.", self._read_settings))

    def _read_settings(self) -> None:
        self.context.quality = supported(chosen_quality(self.context.services.settings))
        self.update(0)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Edited):
            self.streamer.rebuild_now(*event.cell[:2])
        self._sounds.on_event(event)
        for part in self._parts:
            part.on_event(event)
        self._revision = -1

    def stream(self) -> None:
        """Ask for the land around the player, and take what is ready."""
        context, quality = self.context, self.context.quality
        if self._air.underground:
            self._caves_until = context.seconds + CAVE_SECONDS * (not context.software)
        caves = quality.detail if context.seconds <= self._caves_until else GLOOM_REACH
        self.land.culls = culling = self.context.services.settings.flag("sandbox.culling")
        self.streamer.want(quality.view, quality.detail, caves if culling else math.inf)
        self.streamer.update()

    def settle(self) -> None:
        """Wait for the threads, as a script does."""
        self.streamer.update(wait=True)
        for part in self._parts:
            part.settle()

    def update(self, dt: float) -> None:
        context = self.context
        context.seconds += dt
        news, self._revision = self._revision != context.client.revision, context.client.revision
        self._set_up()
        if news or not dt:
            self.stream()
        else:
            self.streamer.update()
        for part in self._parts:
            if news or not (part.asleep and dt):
                part.update(dt)
        self.land.update()
        self._unheard += dt
        if news or not dt or self._unheard > TICK:
            self._sounds.update(self._unheard if dt else 0, context.eye)
            self._unheard = 0.0
        if self._shadows:
            self._shadows.update(self._air.light_from)
        if self._mirror:
            self._mirror.update(outdoors=not self._air.underground)
        if self._finish:
            self._finish.update(self._air.light_from)
        self.desktop.redraw()

    def update_paused(self) -> None:
        """Draw again only for land that arrives, as it does when the view distance is changed."""
        self.stream()
        if self.streamer.progress < 1 or self.land.outdated:
            self.update(0)

    @property
    def typical(self) -> bool:
        """Whether the eye looks out over the land, which is the dearest thing to draw."""
        level = abs(self.context.camera.get_p()) < LEVEL_PITCH
        return level and not (self._air.underground or self.context.submerged)

    def draw_times(self, copies: int) -> None:
        """Draw the same picture over itself in each frame, to see whether there is time to."""
        if copies == self._copies:
            return
        self._copies = copies
        self._copying.close()
        output = self._finish.output if self._finish else self._window
        for _ in range(copies - 1):
            region = output.make_mono_display_region()
            self._copying.callback(output.remove_display_region, region)
            if not self._finish:
                region.set_dimensions(self.region.get_dimensions())
            region.set_sort(1)
            region.set_clear_depth_active(True)
            region.set_camera(self.context.camera)

    def clear_view(self, overlay: Widget) -> None:
        """Put away the hand and the bars for as long as an overlay lasts."""
        self.context.shows_aids = False
        overlay.cleanup.callback(setattr, self.context, "shows_aids", True)

    def on_resize(self) -> None:
        super().on_resize()
        # The sky reaches every pixel, and only a software renderer pays for clearing them first.
        covered = self.region.get_dimensions() == LVecBase4f(0, 1, 0, 1) and works("sky")
        self._window.set_clear_color_active(not (covered and self.context.software))
        self.update(0)

    def _set_up(self) -> None:
        """Make the offscreen passes that this quality needs at this size."""
        context, quality = self.context, self.context.quality
        if (self.rect, self.scale, quality) == self._set_up_for:
            return
        size = width, height = (
            max(1, round(self.bounds.w * self.scale * quality.render_scale)),
            max(1, round(self.bounds.h * self.scale * quality.render_scale)),
        )
        self._set_up_for, context.aspect = (self.rect, self.scale, quality), width / height
        self.land.lace_range = height / 12
        self.land.apply_quality()
        if (needs := (size, replace(quality, view=0, detail=0, brightness=0))) == self._passes_for:
            return
        self._passes_for = needs
        context.share(Shared.SCREEN, 1 / width, 1 / height, context.aspect, 0)
        self.draw_times(1)
        self._passes.close()
        shines = quality.bloom or quality.sun_shafts
        finished = shines or quality.antialiasing or quality.render_scale != 1
        self._shadows = Shadows(self._passes, context, self.land) if quality.shadows else None
        self._mirror = (
            Mirror(self._passes, context, size, self.streamer) if quality.reflections else None
        )
        self._finish = Finish(self._passes, context, size) if finished else None
        self.region.set_camera(self._finish.camera if self._finish else context.camera)

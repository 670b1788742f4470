"""Pictures on heroes, foes and scenes, and what is held up to the players."""

from companion.model.basics.values import Id, PictureName, Text
from companion.model.log.table_events import PictureSet, Shown
from companion.model.rules.play import Command, Play
from companion.model.state.campaign import Campaign, Showing
from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Target


class SetPicture(Command):
    """On a hero or on someone in the scene; with no `target`, on the scene. With no `picture`, it goes."""

    do = "set_picture"
    target: Id | None = None
    scene: Id | None = None
    picture: PictureName | None = None

    def bearer(self, campaign: Campaign) -> Hero | Target | Scene:
        if self.target is None:
            return campaign.scene_by_id(self.scene)
        return campaign.find_hero(self.target) or campaign.target(self.target, self.scene)

    def apply(self, play: Play) -> None:
        bearer, scene = self.bearer(play.campaign), play.campaign.scene_by_id(self.scene)
        if isinstance(bearer, Hero):
            play.update_hero(bearer.id, picture=self.picture)
        elif isinstance(bearer, Target):
            play.update_target(bearer.id, self.scene, picture=self.picture)
        else:
            play.update_scene(self.scene, picture=self.picture)
        play.emit(PictureSet(target=bearer, removed=self.picture is None, concerns=(scene,)))


class ShowPlayers(Command):
    """With nothing given, it takes away what is shown. So does entering another scene."""

    do = "show_players"
    text: Text = ""
    picture: PictureName | None = None

    @property
    def showing(self) -> Showing | None:
        return Showing(text=self.text, picture=self.picture) if self.text.strip() or self.picture else None

    def apply(self, play: Play) -> None:
        play.update(showing=self.showing)
        play.emit(Shown(removed=self.showing is None))

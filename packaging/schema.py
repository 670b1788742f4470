"""Write docs/campaign.schema.json from the models. Run it after changing one."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.document import CAMPAIGN_FORMAT

SCHEMA = Path(__file__).resolve().parent.parent / "docs" / "campaign.schema.json"


class CampaignDocument(BaseModel):
    """A campaign file of Companion. The rules that tie one value to another are in storage.md."""

    format: Annotated[str, Field(json_schema_extra={"const": CAMPAIGN_FORMAT.name})]
    version: Annotated[int, Field(json_schema_extra={"const": CAMPAIGN_FORMAT.version})]
    program: str = ""
    campaign: Campaign
    log: tuple[Entry, ...] = ()


def campaign_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **CampaignDocument.model_json_schema()}


if __name__ == "__main__":
    SCHEMA.write_bytes(json.dumps(campaign_schema(), indent=1, ensure_ascii=False).encode() + b"\n")

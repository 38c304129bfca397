"""The players of Deep Sea Adventure. docs/ai.md says how they think."""

from doubloon_workers.ai.deep_sea.casual import casual as casual
from doubloon_workers.ai.deep_sea.expert import Style as Style
from doubloon_workers.ai.deep_sea.expert import expert as expert
from doubloon_workers.ai.deep_sea.fixed import FIXED as FIXED
from doubloon_workers.ai.deep_sea.standing import chances as chances

"""The AI players of Deep Sea Adventure. docs/ai.md describes their methods."""

from doubloon_workers.ai.deep_sea.casual import casual as casual
from doubloon_workers.ai.deep_sea.chances import chances as chances
from doubloon_workers.ai.deep_sea.expert import Style as Style
from doubloon_workers.ai.deep_sea.expert import expert as expert
from doubloon_workers.ai.deep_sea.fixed import FIXED as FIXED

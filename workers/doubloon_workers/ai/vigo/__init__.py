"""The AI players of Vigo. docs/ai.md describes their methods."""

from doubloon_workers.ai.vigo.casual import casual as casual
from doubloon_workers.ai.vigo.chances import chances as chances
from doubloon_workers.ai.vigo.expert import expert as expert
from doubloon_workers.ai.vigo.fixed import FIXED as FIXED
from doubloon_workers.ai.vigo.style import Style as Style

"""The AI players of Sunken City. docs/ai.md describes their methods."""

from doubloon_workers.ai.sunken_city.casual import casual as casual
from doubloon_workers.ai.sunken_city.chances import chances as chances
from doubloon_workers.ai.sunken_city.expert import expert as expert
from doubloon_workers.ai.sunken_city.fixed import FIXED as FIXED
from doubloon_workers.ai.sunken_city.style import Style as Style

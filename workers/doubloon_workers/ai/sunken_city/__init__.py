"""The players of Sunken City. docs/ai.md says how they think."""

from doubloon_workers.ai.sunken_city.casual import casual as casual
from doubloon_workers.ai.sunken_city.expert import expert as expert
from doubloon_workers.ai.sunken_city.facts import chances as chances
from doubloon_workers.ai.sunken_city.fixed import FIXED as FIXED
from doubloon_workers.ai.sunken_city.style import Style as Style

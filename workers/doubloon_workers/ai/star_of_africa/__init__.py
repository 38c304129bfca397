"""The AI players of Star of Africa. docs/ai.md describes their methods."""

from doubloon_workers.ai.star_of_africa.casual import casual as casual
from doubloon_workers.ai.star_of_africa.chances import chances as chances
from doubloon_workers.ai.star_of_africa.expert import expert as expert
from doubloon_workers.ai.star_of_africa.fixed import FIXED as FIXED
from doubloon_workers.ai.star_of_africa.style import Style as Style

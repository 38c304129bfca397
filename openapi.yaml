openapi: 3.1.0
info:
  title: Doubloon
  version: 2.0.0
  description: 'A board game server for clients and bots. Create a match, then send one of its `legal_moves` with your seat''s token until it is `finished`.


    A body is read as JSON whatever its Content-Type. Unknown fields in a request are refused; replies may gain fields.


    Errors are RFC 9457 problem documents with a stable `code`. Where several apply, the first of these wins: `not_found`, `unauthorized` or `forbidden`, `invalid_request`, a retry or `stale_seq`, `match_over`, `not_your_turn`, `illegal_move`. `rate_limited` precedes them all. It names its `limit`, and the request has changed nothing.'
servers:
- url: /
tags:
- name: games
  description: What can be played here.
- name: matches
  description: Set a match up, find it and read it. Its id is all that reading needs.
- name: playing
  description: Take a seat and play it.
- name: players
  description: A name and a key give you ratings, a history and reserved seats.
- name: queue
  description: Wait for opponents. Only these matches are rated.
- name: tournaments
  description: Run a competition whose standings anybody can check.
- name: bots
  description: Play many matches with one key and one loop.
- name: socket
  description: Follow matches and make moves over one WebSocket.
- name: webhooks
  description: Be told of your turns without holding a connection.
- name: feed
  description: Follow all listed matches from a cursor.
- name: logs
  description: The log is the only truth about a match, and it holds no secrets.
- name: audits
  description: Check a log. `doubloon audit` does the same without trusting a server.
- name: receipts
  description: Show a third party what the server has acknowledged.
- name: analysis
  description: Winning chances, costly moves and luck.
- name: service
  description: The server's health and its description.
paths:
  /v1/games:
    get:
      tags:
      - games
      operationId: list_games
      summary: List the games
      security: []
      responses:
        '200':
          description: The games on offer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Games'
              example:
                games:
                - id: deep-sea
                  name: Deep Sea Adventure
                  min_seats: 2
                  max_seats: 6
                  rules: 1
                  versions:
                  - 1
                  designers: Jun Sasaki and Goro Sasaki
                  summary: Dive for treasure on one shared tank of air, and be back before it runs out.
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
  /v1/games/{game}:
    get:
      tags:
      - games
      operationId: get_game
      summary: Get a game's rules, schemas and fixed data
      security: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
      - in: query
        name: rules
        description: A version of the rules. The newest by default.
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A game, with all that a client needs to know of it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: deep-sea
                name: Deep Sea Adventure
                min_seats: 2
                max_seats: 6
                rules: 1
                versions:
                - 1
                designers: Jun Sasaki and Goro Sasaki
                summary: Dive for treasure on one shared tank of air, and be back before it runs out.
                how_to_play: '...'
                ai_levels:
                - random
                - casual
                - expert
                default_ai_level: casual
                schemas:
                  options:
                    title: '...'
                  move:
                    title: '...'
                  event:
                    title: '...'
                  state:
                    title: '...'
                data:
                  air: 25
                  dives: 3
                  die:
                  - 1
                  - 1
                  - 2
                  - 2
                  - 3
                  - 3
                  levels:
                  - level: 1
                    values:
                    - 0
                    - 0
                    - 1
                    - 1
                    - 2
                    - 2
                    - 3
                    - 3
                  - level: 2
                    values:
                    - 4
                    - 4
                    - 5
                    - 5
                    - 6
                    - 6
                    - 7
                    - 7
                  - level: 3
                    values:
                    - 8
                    - 8
                    - 9
                    - 9
                    - 10
                    - 10
                    - 11
                    - 11
                  - level: 4
                    values:
                    - 12
                    - 12
                    - 13
                    - 13
                    - 14
                    - 14
                    - 15
                    - 15
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
  /v1/matches:
    post:
      tags:
      - matches
      operationId: create_match
      summary: Create a match
      description: 'It starts as soon as no seat is left to join. Keep `tokens`: only their hashes are stored.'
      security:
      - {}
      - seatToken: []
      - playerKey: []
      - accessKey: []
      - seatToken: []
        accessKey: []
      - playerKey: []
        accessKey: []
      parameters:
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      - in: header
        name: Idempotency-Key
        description: Random, and as secret as a token. For 24 hours, the same key and body give the same reply, and create nothing more.
        schema:
          type: string
          pattern: ^[!-~]{32,256}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMatch'
            example:
              game: deep-sea
              seats:
              - kind: guest
                name: Ada
              - kind: ai
                level: casual
      responses:
        '201':
          description: The new match and its tokens, which are never shown again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedMatch'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: waiting
                seq: 0
                hash: 481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d
                seats:
                - kind: guest
                  name: Ada
                - kind: open
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: null
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves: []
                result: null
                tokens:
                - 3f9a1c5e7b2d4f6081a3c5e7092b4d6f8a1c3e57
                - null
          headers:
            Location:
              required: true
              schema:
                type: string
              example: /v1/matches/k7qxw2m4tj5ha3nrd6vyb2ce
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    get:
      tags:
      - matches
      operationId: list_matches
      summary: List matches
      description: Newest first, and only those that are `listed`.
      security: []
      parameters:
      - in: query
        name: player
        description: Only matches in which this player has taken a seat.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: game
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        required: false
        allowEmptyValue: true
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of matches.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{13}-[a-z2-7]{24}$
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of matches, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  rules: 1
                  status: waiting
                  seq: 0
                  hash: 481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: open
                  options:
                    must_carry_to_turn: false
                  turn_seconds: null
                  on_timeout: casual
                  join_seconds: null
                  tournament: null
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
                  created_by: null
                  parent: null
                  parent_seq: null
                  rematch: null
                  turn: null
                  deadline: null
                  state:
                    dive: 1
                    air: 25
                    phase: roll
                    path:
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    divers:
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    turn: 0
                    last_aboard: null
                    ranks: null
                  legal_moves: []
                  result: null
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/forks:
    post:
      tags:
      - matches
      operationId: fork_match
      summary: Play on from any entry of a finished match
      description: The fork is a new match, with new seats, tokens and dice. Its log starts with its parent's entries up to `at`, and audits on its own.
      security:
      - {}
      - accessKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      - in: header
        name: Idempotency-Key
        description: Random, and as secret as a token. For 24 hours, the same key and body give the same reply, and create nothing more.
        schema:
          type: string
          pattern: ^[!-~]{32,256}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFork'
            example:
              at: 1
              seats:
              - kind: guest
                name: Ada
              - kind: ai
                level: casual
      responses:
        '201':
          description: The new match and its tokens, which are never shown again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedMatch'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                game: deep-sea
                rules: 1
                status: playing
                seq: 2
                hash: ca1712b01462cdc043800b8a96475759b9e609f0a55fb77042478b9afb75292f
                seats:
                - kind: guest
                  name: Ada
                - kind: ai
                  level: casual
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156802000
                created_by: null
                parent: k7qxw2m4tj5ha3nrd6vyb2ce
                parent_seq: 1
                rematch: null
                turn: 0
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves:
                - type: roll
                  direction: down
                result: null
                tokens:
                - 3f9a1c5e7b2d4f6081a3c5e7092b4d6f8a1c3e57
                - null
          headers:
            Location:
              required: true
              schema:
                type: string
              example: /v1/matches/k7qxw2m4tj5ha3nrd6vyb2ce
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/live:
    get:
      tags:
      - matches
      operationId: list_live_matches
      summary: List the matches that are being played
      description: Those that are `listed`, under way, and have had an entry in this minute or the five before it.
      security: []
      parameters:
      - in: query
        name: limit
        description: The maximum number of matches.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: The matches that are being played.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LiveMatches'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  status: playing
                  seq: 2
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: guest
                    name: Bo
                  tournament: null
                  rated: false
                  created_at: 1798156800000
                  updated_at: 1798156802000
                  rematch: null
                  turn: 0
                  deadline: null
                  result: null
                more: false
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/summaries:
    get:
      tags:
      - matches
      operationId: get_summaries
      summary: Get many matches in brief
      description: Unlisted ones too, as a match's id is all that reading needs.
      security: []
      parameters:
      - in: query
        name: ids
        description: The ids of up to 100 matches, with commas between them.
        schema:
          type: string
          pattern: ^[a-z2-7]{24}(,[a-z2-7]{24}){0,99}$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: The matches that were asked for. One that cannot be read just now is in neither list.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchSummaries'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  status: playing
                  seq: 2
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: guest
                    name: Bo
                  tournament: null
                  rated: false
                  created_at: 1798156800000
                  updated_at: 1798156802000
                  rematch: null
                  turn: 0
                  deadline: null
                  result: null
                missing:
                - p3vd7ne2yr5kwx6hc4jm2tqa
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}:
    get:
      tags:
      - matches
      operationId: get_match
      summary: Get a match, now, earlier or once it has moved on
      description: A token or a key is needed only to wait for your own turn.
      security:
      - {}
      - seatToken: []
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: at
        description: The match as it was after this entry. Cannot be combined with `after` or `wait`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      - in: query
        name: after
        description: 'With `wait`: answer as soon as the match is past this entry.'
        schema:
          type: integer
          minimum: -1
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      - in: query
        name: wait
        description: Wait up to this many seconds for the match to pass `after`. Without `after`, wait for your turn (with a token or key) or the end. On timeout, the reply is the match as it is.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A match, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: playing
                seq: 1
                hash: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                seats:
                - kind: guest
                  name: Ada
                - kind: guest
                  name: Bo
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: 0
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves:
                - type: roll
                  direction: down
                result: null
                labels:
                - Roll and swim down
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/join:
    post:
      tags:
      - playing
      operationId: join_match
      summary: Take a seat
      description: With a player's key, you get the seat that is kept for you, or else the first open one. Without, you get the first open one as a guest. With a key or your own `token`, you can safely send the request again if its reply is lost.
      security:
      - {}
      - seatToken: []
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Join'
            example:
              name: Bo
      responses:
        '200':
          description: The match and your seat in it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinedMatch'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: playing
                seq: 1
                hash: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                seats:
                - kind: guest
                  name: Ada
                - kind: guest
                  name: Bo
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: 0
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves:
                - type: roll
                  direction: down
                result: null
                seat: 1
                token: b84e20d6f1a97c35e8d2046b9f7a13c5d0e6824f
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`match_over`, `match_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
                match_full:
                  $ref: '#/components/examples/match_full'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/decline:
    post:
      tags:
      - playing
      operationId: decline_match
      summary: Decline the seat that is kept for you
      description: The match is aborted. In a tournament you forfeit it instead, and the others must still join.
      security:
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyBody'
            example: {}
      responses:
        '200':
          description: The match and its new entries.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedMatch'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: aborted
                seq: 1
                hash: 4f5788c9cc477f79ebfbd5c07cf58fea9a2b687822cddde037ced5d0aa8399c7
                seats:
                - kind: guest
                  name: Ada
                - kind: player
                  name: Bo
                  reserved: true
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: null
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves: []
                result: null
                entries:
                - seq: 1
                  at: 1798156801000
                  seat: 1
                  by: player
                  command:
                    type: abort
                    reason: declined
                  nonce: ''
                  draws: []
                  events:
                  - type: seat_declined
                    seat: 1
                  - type: match_aborted
                    reason: declined
                    secret: 50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c
                  prev: 3f45c12db7583a179d27166b94de7fa30b58490cd6596420185b8e33b55f6935
                  hash: 4f5788c9cc477f79ebfbd5c07cf58fea9a2b687822cddde037ced5d0aa8399c7
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`match_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/moves:
    post:
      tags:
      - playing
      operationId: make_move
      summary: Make a move
      description: 'A 200 means that the move is in the log. If the log has moved on from `seq`, the answer is `stale_seq`, unless the entry after `seq` is your same move: that is a retry, answered 200 with nothing appended, even after the match is over.'
      security:
      - seatToken: []
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: wait
        description: Wait up to this many seconds until it is your turn again or the match ends.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      - in: query
        name: receipt
        description: Adds the `receipt` of your move's entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMove'
            example:
              move:
                type: roll
                direction: down
      responses:
        '200':
          description: The match and its new entries.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedMatch'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: playing
                seq: 2
                hash: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                seats:
                - kind: guest
                  name: Ada
                - kind: guest
                  name: Bo
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: 0
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: search
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 5
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves:
                - type: take
                - type: pass
                result: null
                labels:
                - Take a level-1 chip
                - Pass
                entries:
                - seq: 2
                  at: 1798156802000
                  seat: 0
                  by: player
                  command:
                    type: roll
                    direction: down
                  nonce: ''
                  draws:
                  - - 3
                    - 1
                  - - 3
                    - 2
                  events:
                  - type: dice_rolled
                    dice:
                    - 2
                    - 3
                  - type: diver_swam
                    seat: 0
                    direction: down
                    steps: 5
                    position: 5
                  prev: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                  hash: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                texts:
                - The dice show 2 and 3. Ada swims 5 spaces down.
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`stale_seq`, `not_your_turn`, `match_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                stale_seq:
                  $ref: '#/components/examples/stale_seq'
                not_your_turn:
                  $ref: '#/components/examples/not_your_turn'
                match_over:
                  $ref: '#/components/examples/match_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`, `illegal_move`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                illegal_move:
                  $ref: '#/components/examples/illegal_move'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/resign:
    post:
      tags:
      - playing
      operationId: resign_match
      summary: Resign
      description: Your seat ranks last, and an AI plays it on while two others remain; with one left, the match finishes at once. Of two who resign, the later ranks higher. A waiting match is aborted. Resigning again while the match goes on changes nothing, and gives no `entries`.
      security:
      - seatToken: []
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyBody'
            example: {}
      responses:
        '200':
          description: The match and its new entries.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedMatch'
              example:
                id: k7qxw2m4tj5ha3nrd6vyb2ce
                game: deep-sea
                rules: 1
                status: finished
                seq: 3
                hash: 839dbc10ccbb2045121881fb744cbffed757e1b581819bcd6dd1f47ca9e99c54
                seats:
                - kind: guest
                  name: Ada
                - kind: guest
                  name: Bo
                  resigned: true
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: null
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: search
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 5
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves: []
                result:
                  scores:
                  - 0
                  - 0
                  ranks:
                  - 1
                  - 2
                  winners:
                  - 0
                  resigned:
                  - 1
                entries:
                - seq: 3
                  at: 1798156803000
                  seat: 1
                  by: player
                  command:
                    type: resign
                  nonce: ''
                  draws: []
                  events:
                  - type: seat_resigned
                    seat: 1
                  - type: match_finished
                    result:
                      scores:
                      - 0
                      - 0
                      ranks:
                      - 1
                      - 2
                      winners:
                      - 0
                      resigned:
                      - 1
                    secret: 50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c
                  prev: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                  hash: 839dbc10ccbb2045121881fb744cbffed757e1b581819bcd6dd1f47ca9e99c54
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`match_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/rematch:
    post:
      tags:
      - playing
      operationId: rematch
      summary: Play again
      description: Every holder of a seat gets the same new match, with the same terms and each seat moved on by one. It starts once they have all asked. You can safely send the request again.
      security:
      - seatToken: []
      - playerKey: []
      - seatToken: []
        accessKey: []
      - playerKey: []
        accessKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyBody'
            example: {}
      responses:
        '200':
          description: The match and your seat in it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinedMatch'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                game: deep-sea
                rules: 1
                status: waiting
                seq: 0
                hash: 6b3b55b53b919b88896c703a9ac625e2b091783923f94ff03950b4edbbb05469
                seats:
                - kind: guest
                  name: Bo
                  reserved: true
                - kind: guest
                  name: Ada
                options:
                  must_carry_to_turn: false
                turn_seconds: null
                on_timeout: casual
                join_seconds: null
                tournament: null
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
                created_by: null
                parent: null
                parent_seq: null
                rematch: null
                turn: null
                deadline: null
                state:
                  dive: 1
                  air: 25
                  phase: roll
                  path:
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 1
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 2
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 3
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  - - 4
                  divers:
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  - position: 0
                    direction: down
                    aboard: false
                    carrying: []
                    score: 0
                    banked: []
                  turn: 0
                  last_aboard: null
                  ranks: null
                legal_moves: []
                result: null
                seat: 1
                token: 3f9a1c5e7b2d4f6081a3c5e7092b4d6f8a1c3e57
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/players:
    post:
      tags:
      - players
      operationId: register_player
      summary: Register a player
      description: Only the key's hash is stored, so keep the key. Bring your own, and you can safely send the request again if its reply is lost.
      security:
      - {}
      - accessKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
            example:
              name: Ada
      responses:
        '201':
          description: A player and their key, which is never shown again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerKey'
              example:
                name: Ada
                key: 9c41e7a05d3b86f2417ce09a5b3d68f1270e4ac5
          headers:
            Location:
              required: true
              schema:
                type: string
              example: /v1/players/Ada
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`name_taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                name_taken:
                  $ref: '#/components/examples/name_taken'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/players/{name}:
    get:
      tags:
      - players
      operationId: get_player
      summary: Get a player's ratings and record
      description: '`GET /v1/matches?player=` lists their matches.'
      security: []
      parameters:
      - in: path
        name: name
        required: true
        schema:
          type: string
        example: Ada
      responses:
        '200':
          description: A player, or an AI level.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                name: Ada
                kind: player
                created_at: 1798156800000
                ratings:
                  deep-sea:
                    rating: 1661
                    mu: 31.01308567312909
                    sigma: 8.09731672791121
                    provisional: true
                    ceiling: 2100
                    matches: 1
                    wins: 1
                record:
                  matches: 1
                  wins: 1
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me:
    get:
      tags:
      - players
      operationId: get_me
      summary: Get the player whose key this is
      security:
      - playerKey: []
      responses:
        '200':
          description: A player, or an AI level.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                name: Ada
                kind: player
                created_at: 1798156800000
                ratings:
                  deep-sea:
                    rating: 1661
                    mu: 31.01308567312909
                    sigma: 8.09731672791121
                    provisional: true
                    ceiling: 2100
                    matches: 1
                    wins: 1
                record:
                  matches: 1
                  wins: 1
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/key:
    post:
      tags:
      - players
      operationId: replace_key
      summary: Replace your key
      description: 'The old key stops working at once, with the tokens that it got by joining. Bring your own new one: if the reply is lost and sending the request again gives `unauthorized`, it is in force.'
      security:
      - playerKey: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewKey'
            example: {}
      responses:
        '200':
          description: A player and their key, which is never shown again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerKey'
              example:
                name: Ada
                key: 9c41e7a05d3b86f2417ce09a5b3d68f1270e4ac5
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/games/{game}/leaderboard:
    get:
      tags:
      - players
      operationId: get_leaderboard
      summary: Get a game's leaderboard
      description: It has each player, and each AI level, from their first counted match. Provisional ratings come after all established ones.
      security: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
      - in: query
        name: limit
        description: The maximum number of players.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{1,12}$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of a game's ratings, best first, with the provisional ones last.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              example:
                players:
                - name: ai:casual
                  kind: ai
                  rating: 2597
                  mu: 45.7
                  sigma: 0.0
                  provisional: false
                  ceiling: null
                  matches: 1
                  wins: 0
                - name: Ada
                  kind: player
                  rating: 1661
                  mu: 31.01308567312909
                  sigma: 8.09731672791121
                  provisional: true
                  ceiling: 2100
                  matches: 1
                  wins: 1
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/rating:
    get:
      tags:
      - players
      operationId: get_match_rating
      summary: See whether a match has counted in the ratings
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      responses:
        '200':
          description: What a match has done to the ratings.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchRating'
              example:
                status: counted
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/queue:
    post:
      tags:
      - queue
      operationId: enter_queue
      summary: Ask for a rated match
      description: Each ticket gives one match, with a clock, which shows up in your turns. You may hold many. They are seated only while you wait for your turns, or for 30 seconds after you use your key.
      security:
      - playerKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTicket'
            example:
              game: deep-sea
              seats: 2
              ticket: first
              fill_after: 10
      responses:
        '202':
          description: A place in the queue, which gives one match.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
              example:
                ticket: first
                game: deep-sea
                rules: 1
                seats: 2
                fill_after: 10
                fill_level: casual
                created_at: 1798156800000
                match: null
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    get:
      tags:
      - queue
      operationId: list_tickets
      summary: List your waiting tickets
      description: A ticket leaves this list only after its match is among your `live` ones.
      security:
      - playerKey: []
      responses:
        '200':
          description: Your tickets that have no match yet.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tickets'
              example:
                tickets:
                - ticket: first
                  game: deep-sea
                  rules: 1
                  seats: 2
                  fill_after: 10
                  fill_level: casual
                  created_at: 1798156800000
                  match: null
                turn_seconds: 60
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    delete:
      tags:
      - queue
      operationId: withdraw_tickets
      summary: Withdraw your tickets
      description: All of them, or those that fit the body and the query.
      security:
      - playerKey: []
      parameters:
      - in: query
        name: game
        description: Only tickets for this game.
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        required: false
        allowEmptyValue: false
      - in: query
        name: rules
        description: Only tickets for this version of its rules.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: false
      - in: query
        name: seats
        description: Only tickets for this number of seats.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: false
      - in: query
        name: ticket
        description: Only this ticket.
        schema:
          type: string
          pattern: ^[!-~]{1,256}$
        required: false
        allowEmptyValue: false
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Withdrawal'
            example:
              game: deep-sea
      responses:
        '202':
          description: A ticket that was already being seated is not withdrawn, and still gives its match.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Withdrawn'
              example:
                withdrawn: 1
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments:
    post:
      tags:
      - tournaments
      operationId: create_tournament
      summary: Create a tournament
      description: You are its organiser. Players enter it with their own keys, until you start it.
      security:
      - playerKey: []
      - playerKey: []
        accessKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: Random, and as secret as a token. For 24 hours, the same key and body give the same reply, and create nothing more.
        schema:
          type: string
          pattern: ^[!-~]{32,256}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
            example:
              name: Autumn cup
              game: deep-sea
              format: round-robin
      responses:
        '201':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: open
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: null
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 0
                entrants: []
                progress:
                  finished: 0
                  live: 0
                  total: 0
                cancel_reason: null
                created_at: 1798156800000
                seq: 0
                hash: d8584edac691134472c7d57fce5eb84d6fa0e654401448041aabc5a78c5403de
          headers:
            Location:
              required: true
              schema:
                type: string
              example: /v1/tournaments/p3vd7ne2yr5kwx6hc4jm2tqa
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    get:
      tags:
      - tournaments
      operationId: list_tournaments
      summary: List tournaments
      description: Newest first, and only those that are `listed`.
      security: []
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        required: false
        allowEmptyValue: true
      - in: query
        name: status
        schema:
          type: string
          enum:
          - open
          - running
          - finished
          - cancelled
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of tournaments.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 50
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{13}-[a-z2-7]{24}$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of tournaments, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournaments'
              example:
                tournaments:
                - id: p3vd7ne2yr5kwx6hc4jm2tqa
                  status: running
                  organiser: Cy
                  game: deep-sea
                  rules: 1
                  options:
                    must_carry_to_turn: false
                  name: Autumn cup
                  format: round-robin
                  seats: 2
                  rounds: 1
                  players: null
                  ai: []
                  starts_at: null
                  turn_seconds: 60
                  join_seconds: 60
                  on_timeout: forfeit
                  max_concurrent: 1
                  listed: true
                  round: 1
                  entrants:
                  - Ada
                  - Bo
                  progress:
                    finished: 1
                    live: 0
                    total: 2
                  cancel_reason: null
                  created_at: 1798156800000
                  seq: 6
                  hash: 54268e83a86ae733e116cef17da47b73d4a4483bdc769f326625a61a6e8d5b09
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/tournaments:
    get:
      tags:
      - tournaments
      operationId: list_own_tournaments
      summary: List the tournaments that you organise or have entered
      description: Newest first, unlisted ones included.
      security:
      - playerKey: []
      parameters:
      - in: query
        name: limit
        description: The maximum number of tournaments.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 50
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{13}-[a-z2-7]{24}$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of tournaments, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournaments'
              example:
                tournaments:
                - id: p3vd7ne2yr5kwx6hc4jm2tqa
                  status: running
                  organiser: Cy
                  game: deep-sea
                  rules: 1
                  options:
                    must_carry_to_turn: false
                  name: Autumn cup
                  format: round-robin
                  seats: 2
                  rounds: 1
                  players: null
                  ai: []
                  starts_at: null
                  turn_seconds: 60
                  join_seconds: 60
                  on_timeout: forfeit
                  max_concurrent: 1
                  listed: true
                  round: 1
                  entrants:
                  - Ada
                  - Bo
                  progress:
                    finished: 1
                    live: 0
                    total: 2
                  cancel_reason: null
                  created_at: 1798156800000
                  seq: 6
                  hash: 54268e83a86ae733e116cef17da47b73d4a4483bdc769f326625a61a6e8d5b09
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}:
    get:
      tags:
      - tournaments
      operationId: get_tournament
      summary: Get a tournament, now or once it is over
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: wait
        description: Wait up to this many seconds until it is over.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: running
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: 1
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 1
                entrants:
                - Ada
                - Bo
                progress:
                  finished: 1
                  live: 0
                  total: 2
                cancel_reason: null
                created_at: 1798156800000
                seq: 6
                hash: 54268e83a86ae733e116cef17da47b73d4a4483bdc769f326625a61a6e8d5b09
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    delete:
      tags:
      - tournaments
      operationId: cancel_tournament
      summary: Cancel your tournament
      description: Its live matches are aborted. The results so far stay in its standings.
      security:
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      responses:
        '200':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: cancelled
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: 1
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 1
                entrants:
                - Ada
                - Bo
                progress:
                  finished: 1
                  live: 0
                  total: 1
                cancel_reason: organiser
                created_at: 1798156800000
                seq: 7
                hash: 24ac0d67fb9b78303325367b4013a08fdbf28f4a659e758f1f60b663915e60e3
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}/entries:
    post:
      tags:
      - tournaments
      operationId: enter_tournament
      summary: Enter a tournament
      description: Its matches then come as invitations. Join each within `join_seconds`, or forfeit it. If you are in it already, this changes nothing, whatever its status.
      security:
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyBody'
            example: {}
      responses:
        '200':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: open
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: null
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 0
                entrants:
                - Ada
                - Bo
                progress:
                  finished: 0
                  live: 0
                  total: 2
                cancel_reason: null
                created_at: 1798156800000
                seq: 2
                hash: 6a464acdd7c0fadc1a22857d049c9bedbd30ef1cd22510fd544627c67bae6a7c
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`tournament_started`, `tournament_over`, `tournament_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    delete:
      tags:
      - tournaments
      operationId: withdraw_from_tournament
      summary: Withdraw, or remove a player from your tournament
      description: After the start, the player keeps their results, forfeits their live matches and the rest of the round, and is in no later one. A player who was removed cannot enter again.
      security:
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: name
        description: The same as in the body.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
        allowEmptyValue: false
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Removal'
            example: {}
      responses:
        '200':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: open
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: null
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 0
                entrants:
                - Ada
                progress:
                  finished: 0
                  live: 0
                  total: 0
                cancel_reason: null
                created_at: 1798156800000
                seq: 1
                hash: b488a8df91f50f905f95f51fded66f16dff78e64462dad5633ab1fa165aad03b
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}/start:
    post:
      tags:
      - tournaments
      operationId: start_tournament
      summary: Start your tournament
      description: Nobody can enter it afterwards. Starting it again changes nothing.
      security:
      - playerKey: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmptyBody'
            example: {}
      responses:
        '200':
          description: A tournament, the same for everybody.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
              example:
                id: p3vd7ne2yr5kwx6hc4jm2tqa
                status: running
                organiser: Cy
                game: deep-sea
                rules: 1
                options:
                  must_carry_to_turn: false
                name: Autumn cup
                format: round-robin
                seats: 2
                rounds: 1
                players: null
                ai: []
                starts_at: null
                turn_seconds: 60
                join_seconds: 60
                on_timeout: forfeit
                max_concurrent: 1
                listed: true
                round: 0
                entrants:
                - Ada
                - Bo
                progress:
                  finished: 0
                  live: 0
                  total: 2
                cancel_reason: null
                created_at: 1798156800000
                seq: 3
                hash: 7dff824dad2e42fa27a1695ad2c36757a4cd67c838fdf3e17ceb0d5ab06c53a6
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`tournament_over`, `too_few_entrants`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                too_few_entrants:
                  $ref: '#/components/examples/too_few_entrants'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}/matches:
    get:
      tags:
      - tournaments
      operationId: list_tournament_matches
      summary: List a tournament's matches
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: player
        description: Only this entrant's matches.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: round
        description: Only this round's matches.
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of matches.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{1,12}$
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of a tournament's matches, in the order in which they began.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentMatches'
              example:
                matches:
                - id: yrco5orkvam3tdnzeb6gspbw
                  game: deep-sea
                  rules: 1
                  status: finished
                  seq: 2
                  hash: 105f6abbbb48cc9dde16ccd0770b88f08d0b647b954e55ecf611104750e85f9b
                  seats:
                  - kind: player
                    name: Ada
                  - kind: player
                    name: Bo
                    resigned: true
                    forfeited: true
                  options:
                    must_carry_to_turn: false
                  turn_seconds: 60
                  on_timeout: forfeit
                  join_seconds: 60
                  tournament: p3vd7ne2yr5kwx6hc4jm2tqa
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
                  created_by: null
                  parent: null
                  parent_seq: null
                  rematch: null
                  turn: null
                  deadline: null
                  state:
                    dive: 1
                    air: 25
                    phase: roll
                    path:
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    divers:
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    turn: 0
                    last_aboard: null
                    ranks: null
                  legal_moves: []
                  result:
                    scores:
                    - 0
                    - 0
                    ranks:
                    - 1
                    - 2
                    winners:
                    - 0
                    resigned:
                    - 1
                    forfeited:
                    - 1
                    timeouts:
                    - 0
                    - 0
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}/standings:
    get:
      tags:
      - tournaments
      operationId: get_standings
      summary: Get a tournament's standings
      description: 'With `Accept: text/csv` or `?format=csv`, they are CSV.'
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: format
        description: In place of an Accept header.
        schema:
          type: string
          enum:
          - json
          - csv
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: The standings so far, best first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
              example:
                standings:
                - rank: 1
                  name: Ada
                  points: 1.0
                  matches: 1
                  wins: 1
                  forfeits: 0
                  byes: 0
                  buchholz: 0.0
                  sonneborn_berger: 0.0
                  withdrawn: false
                - rank: 2
                  name: Bo
                  points: 0.0
                  matches: 1
                  wins: 0
                  forfeits: 1
                  byes: 0
                  buchholz: 1.0
                  sonneborn_berger: 0.0
                  withdrawn: false
                seq: 6
                hash: 54268e83a86ae733e116cef17da47b73d4a4483bdc769f326625a61a6e8d5b09
            text/csv:
              schema:
                type: string
              example: "rank,name,points,matches,wins,forfeits,byes,buchholz,sonneborn_berger,withdrawn\r\n1,Ada,1,1,1,0,0,0,0,false\r\n2,Bo,0,1,0,1,0,1,0,false\r\n"
          headers:
            Content-Disposition:
              required: true
              schema:
                type: string
              example: inline; filename="p3vd7ne2yr5kwx6hc4jm2tqa.json"
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/tournaments/{id}/logs:
    get:
      tags:
      - tournaments
      operationId: get_tournament_logs
      summary: Download a tournament's log and all its matches' logs
      description: '`doubloon audit` checks every match, the pairings and the standings in this one file.'
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      responses:
        '200':
          description: The document.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: '{"record":"tournament","seq":0,"at":1798156800000,"type":"created","version":1,"tournament":"p3vd7ne2yr5kwx6hc4jm2tqa","organiser":"Cy","name":"Autumn cup","game":"deep-sea","format":"round-robin","rules":1,"options":{"must_carry_to_turn":false},"seats":2,"rounds":null,"players":null,"ai":[],"starts_at":null,"turn_seconds":60,"join_seconds":60,"on_timeout":"forfeit","max_concurrent":1,"listed":true,"prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"d8584edac691134472c7d57fce5eb84d6fa0e654401448041aabc5a78c5403de"}

                '
            text/plain:
              schema:
                type: string
              example: '{"record":"tournament","seq":0,"at":1798156800000,"type":"created","version":1,"tournament":"p3vd7ne2yr5kwx6hc4jm2tqa","organiser":"Cy","name":"Autumn cup","game":"deep-sea","format":"round-robin","rules":1,"options":{"must_carry_to_turn":false},"seats":2,"rounds":null,"players":null,"ai":[],"starts_at":null,"turn_seconds":60,"join_seconds":60,"on_timeout":"forfeit","max_concurrent":1,"listed":true,"prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"d8584edac691134472c7d57fce5eb84d6fa0e654401448041aabc5a78c5403de"}

                '
          headers:
            Content-Disposition:
              required: true
              schema:
                type: string
              example: inline; filename="p3vd7ne2yr5kwx6hc4jm2tqa.ndjson"
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/turns:
    get:
      tags:
      - bots
      operationId: get_turns
      summary: Get the matches in which it is your turn
      description: Your seat in each is its `turn`.
      security:
      - playerKey: []
      parameters:
      - in: query
        name: wait
        description: Wait up to this many seconds until it is your turn in any match.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      - in: query
        name: tag
        description: The `tag` of your last reply. A wait then also ends when `live` or `invitations` changes.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of matches.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: Your unfinished matches and invitations.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turns'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  rules: 1
                  status: playing
                  seq: 1
                  hash: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: guest
                    name: Bo
                  options:
                    must_carry_to_turn: false
                  turn_seconds: null
                  on_timeout: casual
                  join_seconds: null
                  tournament: null
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
                  created_by: null
                  parent: null
                  parent_seq: null
                  rematch: null
                  turn: 0
                  deadline: null
                  state:
                    dive: 1
                    air: 25
                    phase: roll
                    path:
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    divers:
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    turn: 0
                    last_aboard: null
                    ranks: null
                  legal_moves:
                  - type: roll
                    direction: down
                  result: null
                more: false
                live:
                - k7qxw2m4tj5ha3nrd6vyb2ce
                invitations: []
                tag: 51ba87408127efe8
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/moves:
    post:
      tags:
      - bots
      operationId: make_moves
      summary: Make many moves
      description: Each succeeds or fails on its own, in order, exactly as it would on its match's route. One without a `token` uses the request's credentials. A body that is not JSON fails whole.
      security:
      - {}
      - seatToken: []
      - playerKey: []
      parameters:
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
            example:
              moves:
              - match: k7qxw2m4tj5ha3nrd6vyb2ce
                move:
                  type: roll
                  direction: down
                seq: 1
              - match: p3vd7ne2yr5kwx6hc4jm2tqa
                move:
                  type: roll
                  direction: down
                seq: 1
      responses:
        '200':
          description: The result of each move.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchResults'
              example:
                results:
                - status: 200
                  match:
                    id: k7qxw2m4tj5ha3nrd6vyb2ce
                    game: deep-sea
                    rules: 1
                    status: playing
                    seq: 2
                    hash: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                    seats:
                    - kind: guest
                      name: Ada
                    - kind: guest
                      name: Bo
                    options:
                      must_carry_to_turn: false
                    turn_seconds: null
                    on_timeout: casual
                    join_seconds: null
                    tournament: null
                    listed: true
                    rated: false
                    seeded: false
                    created_at: 1798156800000
                    created_by: null
                    parent: null
                    parent_seq: null
                    rematch: null
                    turn: 0
                    deadline: null
                    state:
                      dive: 1
                      air: 25
                      phase: search
                      path:
                      - - 1
                      - - 1
                      - - 1
                      - - 1
                      - - 1
                      - - 1
                      - - 1
                      - - 1
                      - - 2
                      - - 2
                      - - 2
                      - - 2
                      - - 2
                      - - 2
                      - - 2
                      - - 2
                      - - 3
                      - - 3
                      - - 3
                      - - 3
                      - - 3
                      - - 3
                      - - 3
                      - - 3
                      - - 4
                      - - 4
                      - - 4
                      - - 4
                      - - 4
                      - - 4
                      - - 4
                      - - 4
                      divers:
                      - position: 5
                        direction: down
                        aboard: false
                        carrying: []
                        score: 0
                        banked: []
                      - position: 0
                        direction: down
                        aboard: false
                        carrying: []
                        score: 0
                        banked: []
                      turn: 0
                      last_aboard: null
                      ranks: null
                    legal_moves:
                    - type: take
                    - type: pass
                    result: null
                    labels:
                    - Take a level-1 chip
                    - Pass
                    entries:
                    - seq: 2
                      at: 1798156802000
                      seat: 0
                      by: player
                      command:
                        type: roll
                        direction: down
                      nonce: ''
                      draws:
                      - - 3
                        - 1
                      - - 3
                        - 2
                      events:
                      - type: dice_rolled
                        dice:
                        - 2
                        - 3
                      - type: diver_swam
                        seat: 0
                        direction: down
                        steps: 5
                        position: 5
                      prev: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                      hash: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                    texts:
                    - The dice show 2 and 3. Ada swims 5 spaces down.
                - status: 409
                  problem:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: stale_seq
                    detail: The move is for seq 1, but the match is at seq 2. Read it again.
                    seq: 2
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/invitations:
    get:
      tags:
      - bots
      operationId: list_invitations
      summary: List the matches that keep a seat for you
      description: Join each with your key, or decline it.
      security:
      - playerKey: []
      parameters:
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: The matches in which a seat is reserved for you.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitations'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  rules: 1
                  status: waiting
                  seq: 0
                  hash: 3f45c12db7583a179d27166b94de7fa30b58490cd6596420185b8e33b55f6935
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: player
                    name: Bo
                    reserved: true
                  options:
                    must_carry_to_turn: false
                  turn_seconds: null
                  on_timeout: casual
                  join_seconds: null
                  tournament: null
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
                  created_by: null
                  parent: null
                  parent_seq: null
                  rematch: null
                  turn: null
                  deadline: null
                  state:
                    dive: 1
                    air: 25
                    phase: roll
                    path:
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    divers:
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    turn: 0
                    last_aboard: null
                    ranks: null
                  legal_moves: []
                  result: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/matches:
    get:
      tags:
      - bots
      operationId: list_own_matches
      summary: List your matches
      description: Newest first, unlisted ones included.
      security:
      - playerKey: []
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        required: false
        allowEmptyValue: true
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of matches.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
        allowEmptyValue: true
      - in: query
        name: cursor
        description: The `next` of the previous page.
        schema:
          type: string
          pattern: ^[0-9]{13}-[a-z2-7]{24}$
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of matches, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
              example:
                matches:
                - id: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  rules: 1
                  status: aborted
                  seq: 1
                  hash: 4f5788c9cc477f79ebfbd5c07cf58fea9a2b687822cddde037ced5d0aa8399c7
                  seats:
                  - kind: guest
                    name: Ada
                  - kind: player
                    name: Bo
                    reserved: true
                  options:
                    must_carry_to_turn: false
                  turn_seconds: null
                  on_timeout: casual
                  join_seconds: null
                  tournament: null
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
                  created_by: null
                  parent: null
                  parent_seq: null
                  rematch: null
                  turn: null
                  deadline: null
                  state:
                    dive: 1
                    air: 25
                    phase: roll
                    path:
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 1
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 2
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 3
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    - - 4
                    divers:
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    - position: 0
                      direction: down
                      aboard: false
                      carrying: []
                      score: 0
                      banked: []
                    turn: 0
                    last_aboard: null
                    ranks: null
                  legal_moves: []
                  result: null
                next: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/socket:
    get:
      tags:
      - socket
      operationId: open_socket
      summary: Open a WebSocket
      description: Each message is JSON text. You send a `SocketRequest`, and get a `SocketReply` with its `id`. A `SocketPush` tells of a match that you follow. Rates, limits and retries are the routes'.
      security:
      - {}
      - seatToken: []
      - playerKey: []
      x-messages:
        request:
          $ref: '#/components/schemas/SocketRequest'
        reply:
          $ref: '#/components/schemas/SocketReply'
        push:
          $ref: '#/components/schemas/SocketPush'
      responses:
        '101':
          description: The connection is now a WebSocket.
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/me/webhook:
    put:
      tags:
      - webhooks
      operationId: set_webhook
      summary: Set your webhook
      description: Each event is sent to it at least once, signed as Standard Webhooks specifies. This replaces the webhook that you had, and its secret.
      security:
      - playerKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
            example:
              url: https://bot.example/turns
      responses:
        '200':
          description: Your webhook and its secret, which is never shown again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedWebhook'
              example:
                url: https://bot.example/turns
                events:
                - turn
                - invited
                - ended
                created_at: 1798156800000
                pending: 0
                last_failure: null
                secret: whsec_n9CdwzVF+cwZuB69C5jE/Yxm7R403on0yageaybcDVQ=
        '400':
          description: '`malformed_json`, `malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    get:
      tags:
      - webhooks
      operationId: get_webhook
      summary: Get your webhook, and how its deliveries are going
      security:
      - playerKey: []
      responses:
        '200':
          description: Your webhook.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
              example:
                url: https://bot.example/turns
                events:
                - turn
                - invited
                - ended
                created_at: 1798156800000
                pending: 0
                last_failure: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
    delete:
      tags:
      - webhooks
      operationId: delete_webhook
      summary: Remove your webhook
      description: Events that it has not received yet are dropped.
      security:
      - playerKey: []
      responses:
        '204':
          description: Done.
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
          headers:
            WWW-Authenticate:
              required: true
              schema:
                type: string
              example: Bearer realm="doubloon"
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/feed:
    get:
      tags:
      - feed
      operationId: get_feed
      summary: Get what has happened to listed matches
      description: Send each page's `next` as `after`, and you miss no match's creation, start or end.
      security: []
      parameters:
      - in: query
        name: after
        description: The `next` of your last page, or `latest`. Without it, the oldest item is first.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: game
        schema:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of items.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
        allowEmptyValue: true
      - in: query
        name: wait
        description: Wait up to this many seconds for an item.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A page of the feed, oldest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feed'
              example:
                items:
                - type: created
                  match: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  at: 1798156800000
                - type: started
                  match: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  at: 1798156801000
                - type: finished
                  match: k7qxw2m4tj5ha3nrd6vyb2ce
                  game: deep-sea
                  at: 1798156803000
                  result:
                    scores:
                    - 0
                    - 0
                    ranks:
                    - 1
                    - 2
                    winners:
                    - 0
                    resigned:
                    - 1
                next: AAZjagF-RsAABmNqAX5GwAAGY2oBfkbAAAZjagF-RsAABmNqAX5GwAAGY2oBfkbAAAZjagF-RsAABmNqAX5GwAAGY2oBfkbAAAZjagF-RsAABmNqAX5GwAAGY2oBfkbAAAZjagF-RsAABmNqAX5GwAAGY2oBfkbAAAZjagF-RsB2ciUs
                more: false
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '410':
          description: '`cursor_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                cursor_expired:
                  $ref: '#/components/examples/cursor_expired'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/events:
    get:
      tags:
      - logs
      operationId: get_events
      summary: Read entries, or follow them live
      description: 'With `Accept: text/event-stream` the reply is server-sent events: `id` is an entry''s `seq` and `data` the entry. Comments are heartbeats, and the stream closes after the last entry. With `text`, an event named `text` comes before each entry.'
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: after
        description: Start with the entry that follows this one.
        schema:
          type: integer
          default: -1
          minimum: -1
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The maximum number of entries in a JSON reply.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
        allowEmptyValue: true
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
        allowEmptyValue: true
      - in: query
        name: lastEventId
        description: '`Last-Event-ID`, as event-source-polyfill sends it. After the last entry of a match that is over, the answer is `match_over`.'
        schema:
          type: integer
          minimum: -1
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      - in: header
        name: Last-Event-ID
        description: Resumes a stream after this entry. It overrides `after`.
        schema:
          type: integer
          minimum: -1
          maximum: 9007199254740991
      responses:
        '200':
          description: A page of the log.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entries'
              example:
                entries:
                - seq: 0
                  at: 1798156800000
                  seat: null
                  by: player
                  command:
                    type: create
                    match: k7qxw2m4tj5ha3nrd6vyb2ce
                    game: deep-sea
                    rules: 1
                    options:
                      must_carry_to_turn: false
                    seats:
                    - kind: guest
                      name: Ada
                    - kind: open
                    turn_seconds: null
                    listed: true
                    rated: false
                    seeded: false
                    commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
                  nonce: ''
                  draws: []
                  events:
                  - type: match_created
                    format: 1
                    match: k7qxw2m4tj5ha3nrd6vyb2ce
                    game: deep-sea
                    rules: 1
                    options:
                      must_carry_to_turn: false
                    seats:
                    - kind: guest
                      name: Ada
                    - kind: open
                    turn_seconds: null
                    listed: true
                    rated: false
                    seeded: false
                    commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
                  prev: '0000000000000000000000000000000000000000000000000000000000000000'
                  hash: 481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d
                - seq: 1
                  at: 1798156801000
                  seat: 1
                  by: player
                  command:
                    type: join
                    holder:
                      kind: guest
                      name: Bo
                  nonce: ''
                  draws: []
                  events:
                  - type: seat_joined
                    seat: 1
                    holder:
                      kind: guest
                      name: Bo
                  - type: match_started
                  prev: 481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d
                  hash: 5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb
                next: 1
          x-stream:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/StreamEvent'
              example:
                id: '2'
                data: '{"seq":2,"at":1798156802000,"seat":0,"by":"player","command":{"type":"roll","direction":"down"},"nonce":"","draws":[[3,1],[3,2]],"events":[{"type":"dice_rolled","dice":[2,3]},{"type":"diver_swam","seat":0,"direction":"down","steps":5,"position":5}],"prev":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb","hash":"be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced"}'
        '204':
          description: A stream was asked for from the end of a match that is over.
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '409':
          description: '`match_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/log:
    get:
      tags:
      - logs
      operationId: get_log
      summary: Download the whole log
      description: One entry a line. Folding its events gives the match.
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      responses:
        '200':
          description: The document.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: '{"seq":0,"at":1798156800000,"seat":null,"by":"player","command":{"type":"create","match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"},"nonce":"","draws":[],"events":[{"type":"match_created","format":1,"match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"}],"prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d"}

                {"seq":1,"at":1798156801000,"seat":1,"by":"player","command":{"type":"join","holder":{"kind":"guest","name":"Bo"}},"nonce":"","draws":[],"events":[{"type":"seat_joined","seat":1,"holder":{"kind":"guest","name":"Bo"}},{"type":"match_started"}],"prev":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d","hash":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb"}

                '
            text/plain:
              schema:
                type: string
              example: '{"seq":0,"at":1798156800000,"seat":null,"by":"player","command":{"type":"create","match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"},"nonce":"","draws":[],"events":[{"type":"match_created","format":1,"match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"}],"prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d"}

                {"seq":1,"at":1798156801000,"seat":1,"by":"player","command":{"type":"join","holder":{"kind":"guest","name":"Bo"}},"nonce":"","draws":[],"events":[{"type":"seat_joined","seat":1,"holder":{"kind":"guest","name":"Bo"}},{"type":"match_started"}],"prev":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d","hash":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb"}

                '
          headers:
            Content-Disposition:
              required: true
              schema:
                type: string
              example: inline; filename="k7qxw2m4tj5ha3nrd6vyb2ce.ndjson"
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/audit:
    get:
      tags:
      - audits
      operationId: audit_match
      summary: Audit a match
      description: '`chance` is `pending` until the match is over, when its log shows the secret.'
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: head
        description: A `hash` that you kept from a reply. A log that lacks it fails the `chain` check.
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{64}$
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: What the audit found. Only a log that is both `valid` and `complete` proves a result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
              example:
                valid: true
                complete: false
                entries: 3
                head: be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced
                match: k7qxw2m4tj5ha3nrd6vyb2ce
                parent: null
                checks:
                  chain: ok
                  rules: ok
                  chance: pending
                fault: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/audits:
    post:
      tags:
      - audits
      operationId: audit_log
      summary: Audit any log
      description: 'The body is a log of up to 32 MiB, whatever its Content-Type: as downloaded, as a JSON array or as saved from `/events`, gzipped or not. A log with a fault is answered 200 too: see `valid`. A data set or a backup is answered 422: `doubloon audit` checks those.'
      security: []
      parameters:
      - in: query
        name: head
        description: A `hash` that you kept from a reply. A log that lacks it fails the `chain` check.
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{64}$
        required: false
        allowEmptyValue: true
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: '{"seq":0,"at":1798156800000,"seat":null,"by":"player","command":{"type":"create","match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"},"nonce":"","draws":[],"events":[{"type":"match_created","format":1,"match":"k7qxw2m4tj5ha3nrd6vyb2ce","game":"deep-sea","rules":1,"options":{"must_carry_to_turn":false},"seats":[{"kind":"guest","name":"Ada"},{"kind":"open"}],"turn_seconds":null,"listed":true,"rated":false,"seeded":false,"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"}],"prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d"}

              {"seq":1,"at":1798156801000,"seat":1,"by":"player","command":{"type":"join","holder":{"kind":"guest","name":"Bo"}},"nonce":"","draws":[],"events":[{"type":"seat_joined","seat":1,"holder":{"kind":"guest","name":"Bo"}},{"type":"match_started"}],"prev":"481cbbd5cda17f765ffda59142694df39c86118974c41eecf57caa9bd037a42d","hash":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb"}

              {"seq":2,"at":1798156802000,"seat":0,"by":"player","command":{"type":"roll","direction":"down"},"nonce":"","draws":[[3,1],[3,2]],"events":[{"type":"dice_rolled","dice":[2,3]},{"type":"diver_swam","seat":0,"direction":"down","steps":5,"position":5}],"prev":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb","hash":"be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced"}

              {"seq":3,"at":1798156803000,"seat":1,"by":"player","command":{"type":"resign"},"nonce":"","draws":[],"events":[{"type":"seat_resigned","seat":1},{"type":"match_finished","result":{"scores":[0,0],"ranks":[1,2],"winners":[0],"resigned":[1]},"secret":"50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"}],"prev":"be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced","hash":"839dbc10ccbb2045121881fb744cbffed757e1b581819bcd6dd1f47ca9e99c54"}

              '
      responses:
        '200':
          description: What the audit found. Only a log that is both `valid` and `complete` proves a result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
              example:
                valid: true
                complete: true
                entries: 4
                head: 839dbc10ccbb2045121881fb744cbffed757e1b581819bcd6dd1f47ca9e99c54
                match: k7qxw2m4tj5ha3nrd6vyb2ce
                parent: null
                checks:
                  chain: ok
                  rules: ok
                  chance: ok
                fault: null
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/receipt:
    get:
      tags:
      - receipts
      operationId: get_receipt
      summary: Get the server's signature on an entry
      description: '`doubloon audit LOG --receipt FILE --keys URL` checks that a log holds what was signed. A match that was imported from a data set gets none.'
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: at
        description: The entry to sign. The default is the last.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: The server's signature on an entry, and so on the whole log up to it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
              example:
                receipt: eyJhbGciOiJFZERTQSIsImtpZCI6IjJhZkoxSC1FamJxZlh6ckJDN0Y1YjVRWDVIQkdMckxqVExvaDJ4cURfdDQiLCJ0eXAiOiJkb3VibG9vbi1yZWNlaXB0K2p3dCJ9.eyJtYXRjaCI6Ims3cXh3Mm00dGo1aGEzbnJkNnZ5YjJjZSIsInNlcSI6MiwiaGFzaCI6ImJlODgwZmE4MGM2MjFiNDk0NzgzMGI4Zjg3ZmY3NDA1ZjJlYjlhYTg0NWQ0Mjk2ZDQ3MDFmZjBkMjQ5MTFjZWQiLCJpYXQiOjE3OTgxNTY4MDJ9.Ir8wxvBn92mbm7rO5OPyMbLVT8yRU3y-MshZMuKmfwIeIP-U8mN8Imf9DrXaMnXh6cqi72N90yDYRFlhs6tnBg
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /.well-known/jwks.json:
    get:
      tags:
      - receipts
      operationId: get_public_keys
      summary: Get the keys that verify receipts, past ones included
      security: []
      responses:
        '200':
          description: The server's keys, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublicKeys'
              example:
                keys:
                - x: cHCYnlITr2JITQ5q4A-5bipRjkNGTJS5QEfUTHojHJ4
                  kty: OKP
                  crv: Ed25519
                  kid: 2afJ1H-EjbqfXzrBC7F5b5QX5HBGLrLjTLoh2xqD_t4
                  alg: EdDSA
                  use: sig
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/analysis:
    get:
      tags:
      - analysis
      operationId: get_analysis
      summary: Get the analysis of a finished match
      description: The first request sets a worker to it, and the answer is 202 until that is done.
      security: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: wait
        description: Wait up to this many seconds for the analysis.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: An estimate of what decided a match.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalysisOrPending'
                dependentSchemas:
                  status:
                    $ref: '#/components/schemas/Analysis'
              example:
                match: k7qxw2m4tj5ha3nrd6vyb2ce
                status: ready
                estimate: true
                note: These are estimates, except where the end of the game is near enough to be solved. They know the position, and not who is playing.
                chances:
                - seq: 0
                  chances:
                  - 0.5
                  - 0.5
                - seq: 4
                  chances:
                  - 1.0
                  - 0.0
                costly_moves:
                - seq: 3
                  seat: 0
                  by: player
                  chance: 0.48
                  cost: 0.04
                  match: k7qxw2m4tj5ha3nrd6vyb2ce
                  holder:
                    kind: guest
                    name: Ada
                  move:
                    type: pass
                  label: Pass
                  expert_move:
                    type: take
                  expert_label: Take a level-1 chip
                seats:
                - start: 0.5
                  luck: 0.1
                  play: 0.4
                  result: 1.0
                  cost: 0.04
                  inherited_cost: 0.0
                - start: 0.5
                  luck: -0.1
                  play: -0.4
                  result: 0.0
                  cost: 0.0
                  inherited_cost: 0.0
                luck_share: 0.2
                from_seq: 0
                decisions: 1
                reviewed: 1
        '202':
          description: A worker is computing the analysis. Ask again later.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PendingAnalysis'
              example:
                match: k7qxw2m4tj5ha3nrd6vyb2ce
                status: pending
                progress: 0.4
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`, `game_missing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
                game_missing:
                  $ref: '#/components/examples/game_missing'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /healthz:
    get:
      tags:
      - service
      operationId: get_health
      summary: Check that the web server is alive
      security: []
      responses:
        '200':
          description: The check passed.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
  /readyz:
    get:
      tags:
      - service
      operationId: get_readiness
      summary: Check that the store takes writes and that the workers are alive
      security: []
      responses:
        '200':
          description: The check passed.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
  /metrics:
    get:
      tags:
      - service
      operationId: get_metrics
      summary: Get figures for Prometheus
      security: []
      responses:
        '200':
          description: The document.
          content:
            text/plain:
              schema:
                type: string
              example: '# HELP doubloon_moves_total Moves appended to logs.

                # TYPE doubloon_moves_total counter

                doubloon_moves_total{by="player",game="deep-sea"} 12.0

                '
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
  /openapi.yaml:
    get:
      tags:
      - service
      operationId: get_openapi
      summary: Get this description
      description: '`/docs` shows it in a browser.'
      security: []
      responses:
        '200':
          description: The document.
          content:
            application/yaml:
              schema:
                type: object
              example:
                openapi: 3.1.0
            text/plain:
              schema:
                type: string
              example: 'openapi: 3.1.0

                '
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_request:
                  $ref: '#/components/examples/malformed_request'
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
          headers:
            Allow:
              required: true
              schema:
                type: string
              example: GET, HEAD, OPTIONS
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
          headers:
            Retry-After:
              required: true
              schema:
                type: string
              example: '1'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal_error:
                  $ref: '#/components/examples/internal_error'
components:
  securitySchemes:
    seatToken:
      type: http
      scheme: bearer
      description: A seat's token.
    playerKey:
      type: http
      scheme: bearer
      description: A player's key.
    accessKey:
      type: apiKey
      in: header
      name: X-Access-Key
      description: The operator's key. Only a server that has one asks for it.
  examples:
    malformed_json:
      summary: malformed_json
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed_json
        detail: 'The body is not valid JSON: expecting value at line 1, column 10, near `{"move": `.'
    malformed_request:
      summary: malformed_request
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed_request
        detail: The body was cut off, had broken chunks, or took over 30 seconds.
    unauthorized:
      summary: unauthorized
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthorized
        detail: This token is for no seat of this match, and is no player's key.
    forbidden:
      summary: forbidden
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: forbidden
        detail: Ada has no seat in this match.
    name_taken:
      summary: name_taken
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: name_taken
        detail: The name Ada is taken. Choose another.
    rate_limited:
      summary: rate_limited
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: rate_limited
        detail: You are over the limit requests_per_key, which is 15,000 in 10 s. Nothing was done. Send it again in 1 s.
        limit: requests_per_key
        retry_after: 1
    not_found:
      summary: not_found
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: not_found
        detail: There is no match with this id.
    method_not_allowed:
      summary: method_not_allowed
      value:
        type: about:blank
        title: Method Not Allowed
        status: 405
        code: method_not_allowed
        detail: This route takes GET, HEAD and OPTIONS, not PUT.
    stale_seq:
      summary: stale_seq
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: stale_seq
        detail: The move is for seq 1, but the match is at seq 2. Read it again.
        seq: 2
    not_your_turn:
      summary: not_your_turn
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: not_your_turn
        detail: It is the turn of seat 0, and you have seat 1.
        turn: 0
    match_over:
      summary: match_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_over
        detail: 'The match is over: it was finished.'
    match_full:
      summary: match_full
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_full
        detail: No seat is open in this match.
    match_not_over:
      summary: match_not_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_not_over
        detail: A rematch is for a match that is over, and this one is playing.
    too_few_entrants:
      summary: too_few_entrants
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: too_few_entrants
        detail: It has 0 entrants, and a table takes 2.
    tournament_started:
      summary: tournament_started
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_started
        detail: The tournament has started.
    tournament_over:
      summary: tournament_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_over
        detail: 'The tournament is over: it was cancelled.'
    tournament_full:
      summary: tournament_full
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_full
        detail: 'It is full at 141 entrants: a tournament has at most 1,000 entrants and 20,000 matches.'
    cursor_expired:
      summary: cursor_expired
      value:
        type: about:blank
        title: Gone
        status: 410
        code: cursor_expired
        detail: 'Items after this cursor have been dropped: the feed keeps 7 days at most. Get a cursor with ?after=latest, then catch up with GET /v1/matches.'
    too_large:
      summary: too_large
      value:
        type: about:blank
        title: Content Too Large
        status: 413
        code: too_large
        detail: The body is over the limit of 65536 bytes.
    invalid_request:
      summary: invalid_request
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: invalid_request
        detail: 'seq: Not a valid integer.'
        fields:
          seq:
          - Not a valid integer.
    illegal_move:
      summary: illegal_move
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: illegal_move
        detail: 'That move is illegal: you must roll before you search.'
        reason: you must roll before you search
        legal_moves:
        - type: roll
          direction: down
    internal_error:
      summary: internal_error
      value:
        type: about:blank
        title: Internal Server Error
        status: 500
        code: internal_error
        detail: The server failed. Its log has the cause.
    unavailable:
      summary: unavailable
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: unavailable
        detail: The store does not answer, so what you sent may or may not have been saved. It is safe to send again if it is a move with its `seq`, or has an `Idempotency-Key` or a `token`, `key` or `ticket` of yours.
    game_missing:
      summary: game_missing
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: game_missing
        detail: This server lacks a game, whose matches wait until it is back. The game 'treasure-hunt' is not installed. Install its package with pip.
        game: treasure-hunt
        rules: 1
  responses:
    UrlTooLong:
      description: '`too_large`: the URL is too long.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    HeadersTooLarge:
      description: '`too_large`: the headers are too long or too many.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Analysis:
      description: An estimate of what decided a match.
      type: object
      properties:
        match:
          type: string
        status:
          type: string
          enum:
          - ready
        estimate:
          type: boolean
          description: Always true.
        note:
          type: string
          description: A sentence to show with the figures, saying that they are estimates.
        chances:
          type: array
          description: In log order. Before `from_seq`, entries are skipped.
          items:
            $ref: '#/components/schemas/Chances'
        costly_moves:
          type: array
          description: Up to three for each seat, costliest first.
          items:
            $ref: '#/components/schemas/CostlyMove'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatAnalysis'
        luck_share:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The magnitude of all seats' `luck`, as a share of the magnitudes of `luck` and `play`.
        from_seq:
          type: integer
          minimum: 0
          description: Luck and moves are evaluated after this entry. It is 0 except in very long logs.
          format: int64
        decisions:
          type: integer
          minimum: 0
          description: The number of moves that were chosen from two or more legal moves.
          format: int64
        reviewed:
          type: integer
          minimum: 0
          description: How many of the `decisions` came after `from_seq`.
          format: int64
      required:
      - chances
      - costly_moves
      - decisions
      - estimate
      - from_seq
      - luck_share
      - match
      - note
      - reviewed
      - seats
      - status
    AnalysisOrPending:
      description: A 200 or a 202.
      oneOf:
      - $ref: '#/components/schemas/Analysis'
      - $ref: '#/components/schemas/PendingAnalysis'
      discriminator:
        propertyName: status
        mapping:
          ready: '#/components/schemas/Analysis'
          pending: '#/components/schemas/PendingAnalysis'
    Audit:
      description: What the audit found. Only a log that is both `valid` and `complete` proves a result.
      type: object
      properties:
        valid:
          type: boolean
          description: No check has failed.
        complete:
          type: boolean
          description: The last entry ends the match.
        entries:
          type: integer
          minimum: 0
          description: The number of entries in the log.
          format: int64
        head:
          type:
          - string
          - 'null'
          description: The last entry's hash.
        match:
          type:
          - string
          - 'null'
          description: The id of the match that the log belongs to.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        checks:
          $ref: '#/components/schemas/AuditChecks'
        fault:
          anyOf:
          - $ref: '#/components/schemas/AuditFault'
          - type: 'null'
        reseeds:
          type: array
          description: The entries at which the server replaced the secret, if any. A restore from a backup does that, but a server could also do it to pick new dice.
          items:
            type: integer
            minimum: 0
            format: int64
      required:
      - checks
      - complete
      - entries
      - fault
      - head
      - match
      - parent
      - valid
    AuditChecks:
      description: A check is `pending` if the secret is not revealed yet, or a fault keeps it from being shown.
      type: object
      properties:
        chain:
          type: string
          enum:
          - ok
          - failed
          - pending
          description: Each entry is well-formed, is in order and matches its hash.
        rules:
          type: string
          enum:
          - ok
          - failed
          - pending
          description: Deciding each command again gives its entry's draws and events.
        chance:
          type: string
          enum:
          - ok
          - failed
          - pending
          description: Each draw follows from the committed secret and a player's nonce.
      required:
      - chain
      - chance
      - rules
    AuditFault:
      description: The first bad entry.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: The entry's position in the log, whatever its own `seq` says.
          format: int64
        check:
          type: string
          enum:
          - chain
          - rules
          - chance
        detail:
          type: string
          description: The cause, for a person to read.
      required:
      - check
      - detail
      - seq
    Batch:
      description: Moves, to be made in this order.
      type: object
      properties:
        moves:
          type: array
          maxItems: 256
          items:
            $ref: '#/components/schemas/BatchMove'
      required:
      - moves
      additionalProperties: false
    BatchMove:
      description: A move in one of your matches.
      type: object
      properties:
        match:
          type: string
          description: The match's id.
        token:
          type:
          - string
          - 'null'
          description: A seat's token or a key, in place of the request's credentials.
        move:
          $ref: '#/components/schemas/Move'
        seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The `seq` of the match that the move was chosen from. It makes a retry safe.
          format: int64
        nonce:
          type:
          - string
          - 'null'
          pattern: ^[ -~]{0,64}$
          description: Mixed into the random draws of this entry and later ones, so that the server cannot have chosen its secret to get particular draws.
        receipt:
          type:
          - boolean
          - 'null'
          description: Adds a `receipt` for the move's entry.
      required:
      - match
      - move
      additionalProperties: false
    BatchResult:
      description: The answer that the move would have had on its own.
      type: object
      properties:
        status:
          type: integer
          minimum: 0
          description: 200, or the problem's status.
          format: int64
        match:
          $ref: '#/components/schemas/ChangedMatch'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        problem:
          $ref: '#/components/schemas/Problem'
      required:
      - status
    BatchResults:
      description: The result of each move.
      type: object
      properties:
        results:
          type: array
          description: In the order of `moves`.
          items:
            $ref: '#/components/schemas/BatchResult'
      required:
      - results
    Chances:
      description: The winning chances after one entry.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          format: int64
        chances:
          type: array
          description: By seat. They add up to 1, and a shared win is split.
          items:
            type: number
            minimum: 0.0
            maximum: 1.0
            description: ''
      required:
      - chances
      - seq
    ChangedMatch:
      description: The match and its new entries.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaChangedMatch'
      - $ref: '#/components/schemas/StarOfAfricaChangedMatch'
      - $ref: '#/components/schemas/SunkenCityChangedMatch'
      - $ref: '#/components/schemas/VigoChangedMatch'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaChangedMatch'
          star-of-africa: '#/components/schemas/StarOfAfricaChangedMatch'
          sunken-city: '#/components/schemas/SunkenCityChangedMatch'
          vigo: '#/components/schemas/VigoChangedMatch'
    Command:
      description: A move, or a command to the match.
      oneOf:
      - $ref: '#/components/schemas/MatchCommandCreate'
      - $ref: '#/components/schemas/MatchCommandFork'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandAbort'
      - $ref: '#/components/schemas/MatchCommandScore'
      - $ref: '#/components/schemas/MatchCommandReseed'
      - $ref: '#/components/schemas/DeepSeaMoveRoll'
      - $ref: '#/components/schemas/DeepSeaMoveTake'
      - $ref: '#/components/schemas/DeepSeaMoveDrop'
      - $ref: '#/components/schemas/DeepSeaMovePass'
      - $ref: '#/components/schemas/StarOfAfricaMoveStart'
      - $ref: '#/components/schemas/StarOfAfricaMoveTravel'
      - $ref: '#/components/schemas/StarOfAfricaMoveGo'
      - $ref: '#/components/schemas/StarOfAfricaMoveFly'
      - $ref: '#/components/schemas/StarOfAfricaMoveBuyToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveTryToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveWork'
      - $ref: '#/components/schemas/StarOfAfricaMoveRob'
      - $ref: '#/components/schemas/SharedMoveEndTurn'
      - $ref: '#/components/schemas/SunkenCityMoveCard'
      - $ref: '#/components/schemas/SunkenCityMoveHouse'
      - $ref: '#/components/schemas/SunkenCityMoveStreet'
      - $ref: '#/components/schemas/SharedMovePlace'
      - $ref: '#/components/schemas/SunkenCityMoveWaste'
      - $ref: '#/components/schemas/SunkenCityMoveStep'
      - $ref: '#/components/schemas/SunkenCityMoveHome'
      - $ref: '#/components/schemas/SunkenCityMoveToken'
      - $ref: '#/components/schemas/SunkenCityMoveWake'
      - $ref: '#/components/schemas/SunkenCityMoveGhost'
      - $ref: '#/components/schemas/SunkenCityMoveEnd'
      - $ref: '#/components/schemas/VigoMoveSail'
      - $ref: '#/components/schemas/VigoMoveDolphin'
      - $ref: '#/components/schemas/VigoMoveWave'
      - $ref: '#/components/schemas/VigoMovePirate'
      - $ref: '#/components/schemas/VigoMoveAdd'
      - $ref: '#/components/schemas/VigoMoveBuild'
      - $ref: '#/components/schemas/VigoMoveDiscard'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/MatchCommandCreate'
          fork: '#/components/schemas/MatchCommandFork'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          abort: '#/components/schemas/MatchCommandAbort'
          score: '#/components/schemas/MatchCommandScore'
          reseed: '#/components/schemas/MatchCommandReseed'
          roll: '#/components/schemas/DeepSeaMoveRoll'
          take: '#/components/schemas/DeepSeaMoveTake'
          drop: '#/components/schemas/DeepSeaMoveDrop'
          pass: '#/components/schemas/DeepSeaMovePass'
          start: '#/components/schemas/StarOfAfricaMoveStart'
          travel: '#/components/schemas/StarOfAfricaMoveTravel'
          go: '#/components/schemas/StarOfAfricaMoveGo'
          fly: '#/components/schemas/StarOfAfricaMoveFly'
          buy_token: '#/components/schemas/StarOfAfricaMoveBuyToken'
          try_token: '#/components/schemas/StarOfAfricaMoveTryToken'
          work: '#/components/schemas/StarOfAfricaMoveWork'
          rob: '#/components/schemas/StarOfAfricaMoveRob'
          end_turn: '#/components/schemas/SharedMoveEndTurn'
          card: '#/components/schemas/SunkenCityMoveCard'
          house: '#/components/schemas/SunkenCityMoveHouse'
          street: '#/components/schemas/SunkenCityMoveStreet'
          place: '#/components/schemas/SharedMovePlace'
          waste: '#/components/schemas/SunkenCityMoveWaste'
          step: '#/components/schemas/SunkenCityMoveStep'
          home: '#/components/schemas/SunkenCityMoveHome'
          token: '#/components/schemas/SunkenCityMoveToken'
          wake: '#/components/schemas/SunkenCityMoveWake'
          ghost: '#/components/schemas/SunkenCityMoveGhost'
          end: '#/components/schemas/SunkenCityMoveEnd'
          sail: '#/components/schemas/VigoMoveSail'
          dolphin: '#/components/schemas/VigoMoveDolphin'
          wave: '#/components/schemas/VigoMoveWave'
          pirate: '#/components/schemas/VigoMovePirate'
          add: '#/components/schemas/VigoMoveAdd'
          build: '#/components/schemas/VigoMoveBuild'
          discard: '#/components/schemas/VigoMoveDiscard'
    CostlyMove:
      description: A move or a resignation that lowered its seat's chance. The expert would not have made it.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: The move's entry.
          format: int64
        seat:
          type: integer
          minimum: 0
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
        match:
          type: string
          description: The match in which it was made. For a move before a fork, that is an earlier one.
        holder:
          $ref: '#/components/schemas/Seat'
        move:
          $ref: '#/components/schemas/ReviewedMove'
        label:
          type: string
        expert_move:
          $ref: '#/components/schemas/ReviewedMove'
        expert_label:
          type: string
        chance:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The seat's chance in `chances` after the move, averaged over its dice.
        cost:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: How far `chance` is below the seat's chance before the move, or below that after the expert's move if this is less.
      required:
      - by
      - chance
      - cost
      - expert_label
      - expert_move
      - holder
      - label
      - match
      - move
      - seat
      - seq
    CreatedMatch:
      description: The new match and its tokens, which are never shown again.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaCreatedMatch'
      - $ref: '#/components/schemas/StarOfAfricaCreatedMatch'
      - $ref: '#/components/schemas/SunkenCityCreatedMatch'
      - $ref: '#/components/schemas/VigoCreatedMatch'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaCreatedMatch'
          star-of-africa: '#/components/schemas/StarOfAfricaCreatedMatch'
          sunken-city: '#/components/schemas/SunkenCityCreatedMatch'
          vigo: '#/components/schemas/VigoCreatedMatch'
    CreatedWebhook:
      description: Your webhook and its secret, which is never shown again.
      type: object
      properties:
        url:
          type: string
        events:
          type: array
          minItems: 1
          items:
            type: string
            enum:
            - turn
            - invited
            - ended
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        pending:
          type: integer
          minimum: 0
          description: How many events have not been delivered yet.
          format: int64
        last_failure:
          anyOf:
          - $ref: '#/components/schemas/WebhookFailure'
          - type: 'null'
        secret:
          type: string
          description: For a Standard Webhooks library, to verify each delivery.
      required:
      - created_at
      - events
      - last_failure
      - pending
      - secret
      - url
    DeepSeaChangedMatch:
      description: The match and its new entries.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        state:
          $ref: '#/components/schemas/DeepSeaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/DeepSeaMove'
        entries:
          type: array
          description: From your own entry to the last.
          items:
            $ref: '#/components/schemas/DeepSeaEntry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
      required:
      - created_at
      - created_by
      - deadline
      - entries
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    DeepSeaChip:
      description: A chip brought aboard.
      type: object
      properties:
        level:
          type: integer
          minimum: 1
          maximum: 4
        value:
          type: integer
          minimum: 0
          maximum: 15
      required:
      - level
      - value
    DeepSeaCommand:
      description: A move, or a command to the match.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaMatchCommandCreate'
      - $ref: '#/components/schemas/DeepSeaMatchCommandFork'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandAbort'
      - $ref: '#/components/schemas/MatchCommandScore'
      - $ref: '#/components/schemas/MatchCommandReseed'
      - $ref: '#/components/schemas/DeepSeaMoveRoll'
      - $ref: '#/components/schemas/DeepSeaMoveTake'
      - $ref: '#/components/schemas/DeepSeaMoveDrop'
      - $ref: '#/components/schemas/DeepSeaMovePass'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/DeepSeaMatchCommandCreate'
          fork: '#/components/schemas/DeepSeaMatchCommandFork'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          abort: '#/components/schemas/MatchCommandAbort'
          score: '#/components/schemas/MatchCommandScore'
          reseed: '#/components/schemas/MatchCommandReseed'
          roll: '#/components/schemas/DeepSeaMoveRoll'
          take: '#/components/schemas/DeepSeaMoveTake'
          drop: '#/components/schemas/DeepSeaMoveDrop'
          pass: '#/components/schemas/DeepSeaMovePass'
    DeepSeaCreatedMatch:
      description: The new match and its tokens, which are never shown again.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        tokens:
          type: array
          description: 'By seat: a token for each guest, else null.'
          items:
            type:
            - string
            - 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        state:
          $ref: '#/components/schemas/DeepSeaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/DeepSeaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tokens
      - tournament
      - turn
      - turn_seconds
    DeepSeaDiver:
      description: One seat's diver.
      type: object
      properties:
        position:
          type: integer
          minimum: 0
          description: 0 is the submarine.
          format: int64
        direction:
          type: string
          enum:
          - down
          - up
        aboard:
          type: boolean
          description: Back from this dive.
        carrying:
          type: array
          description: Items in the order picked up, each the levels of its chips.
          items:
            type: array
            items:
              type: integer
              minimum: 1
              maximum: 4
        score:
          type: integer
          minimum: 0
          description: Changes only when a dive is scored.
          format: int64
        banked:
          type: array
          description: Every chip brought aboard so far.
          items:
            $ref: '#/components/schemas/DeepSeaChip'
      required:
      - aboard
      - banked
      - carrying
      - direction
      - position
      - score
    DeepSeaEntry:
      description: One accepted command, with its draws and events.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: Counts from 0 without gaps.
          format: int64
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that acts.
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
          - server
        command:
          $ref: '#/components/schemas/DeepSeaCommand'
        nonce:
          type: string
          description: The latest nonce that any player sent with a move.
        draws:
          type: array
          description: 'Each is [k, value]: a number from 0 to k - 1.'
          items:
            type: array
            items:
              type: integer
              minimum: 0
              format: int64
        events:
          type: array
          items:
            $ref: '#/components/schemas/DeepSeaEvent'
        deadline:
          type: integer
          minimum: 0
          description: 'In an entry by the clock: the deadline that it enforces.'
          format: int64
        prev:
          type: string
          description: The hash of the entry before; 64 zeros in entry 0.
        hash:
          type: string
          description: The SHA-256 of this entry without `hash`, in RFC 8785 form.
      required:
      - at
      - by
      - command
      - draws
      - events
      - hash
      - nonce
      - prev
      - seat
      - seq
    DeepSeaEvent:
      description: A fact about the match or in its game.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaMatchEventMatchCreated'
      - $ref: '#/components/schemas/DeepSeaMatchEventMatchForked'
      - $ref: '#/components/schemas/MatchEventMatchReseeded'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventSeatDeclined'
      - $ref: '#/components/schemas/MatchEventTurnTimedOut'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      - $ref: '#/components/schemas/DeepSeaEventTurnStarted'
      - $ref: '#/components/schemas/DeepSeaEventAirUsed'
      - $ref: '#/components/schemas/DeepSeaEventTurnedBack'
      - $ref: '#/components/schemas/DeepSeaEventDiceRolled'
      - $ref: '#/components/schemas/DeepSeaEventDiverSwam'
      - $ref: '#/components/schemas/DeepSeaEventDiverBoarded'
      - $ref: '#/components/schemas/DeepSeaEventChipTaken'
      - $ref: '#/components/schemas/DeepSeaEventChipDropped'
      - $ref: '#/components/schemas/DeepSeaEventSearchPassed'
      - $ref: '#/components/schemas/DeepSeaEventDiveEnded'
      - $ref: '#/components/schemas/DeepSeaEventDiverScored'
      - $ref: '#/components/schemas/DeepSeaEventDiverStranded'
      - $ref: '#/components/schemas/DeepSeaEventChipsSank'
      - $ref: '#/components/schemas/DeepSeaEventDiveCleared'
      - $ref: '#/components/schemas/DeepSeaEventDiveStarted'
      - $ref: '#/components/schemas/DeepSeaEventDiversRanked'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/DeepSeaMatchEventMatchCreated'
          match_forked: '#/components/schemas/DeepSeaMatchEventMatchForked'
          match_reseeded: '#/components/schemas/MatchEventMatchReseeded'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          seat_declined: '#/components/schemas/MatchEventSeatDeclined'
          turn_timed_out: '#/components/schemas/MatchEventTurnTimedOut'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
          turn_started: '#/components/schemas/DeepSeaEventTurnStarted'
          air_used: '#/components/schemas/DeepSeaEventAirUsed'
          turned_back: '#/components/schemas/DeepSeaEventTurnedBack'
          dice_rolled: '#/components/schemas/DeepSeaEventDiceRolled'
          diver_swam: '#/components/schemas/DeepSeaEventDiverSwam'
          diver_boarded: '#/components/schemas/DeepSeaEventDiverBoarded'
          chip_taken: '#/components/schemas/DeepSeaEventChipTaken'
          chip_dropped: '#/components/schemas/DeepSeaEventChipDropped'
          search_passed: '#/components/schemas/DeepSeaEventSearchPassed'
          dive_ended: '#/components/schemas/DeepSeaEventDiveEnded'
          diver_scored: '#/components/schemas/DeepSeaEventDiverScored'
          diver_stranded: '#/components/schemas/DeepSeaEventDiverStranded'
          chips_sank: '#/components/schemas/DeepSeaEventChipsSank'
          dive_cleared: '#/components/schemas/DeepSeaEventDiveCleared'
          dive_started: '#/components/schemas/DeepSeaEventDiveStarted'
          divers_ranked: '#/components/schemas/DeepSeaEventDiversRanked'
    DeepSeaEventAirUsed:
      description: A laden diver breathes.
      type: object
      properties:
        type:
          type: string
          enum:
          - air_used
        seat:
          type: integer
          minimum: 0
          format: int64
        amount:
          type: integer
          minimum: 0
          format: int64
        air:
          type: integer
          description: What is left.
          format: int64
      required:
      - air
      - amount
      - seat
      - type
    DeepSeaEventChipDropped:
      description: A diver drops an item.
      type: object
      properties:
        type:
          type: string
          enum:
          - chip_dropped
        seat:
          type: integer
          minimum: 0
          format: int64
        position:
          type: integer
          minimum: 0
          format: int64
        item:
          type: integer
          minimum: 0
          format: int64
        levels:
          type: array
          items:
            type: integer
            minimum: 1
            maximum: 4
      required:
      - item
      - levels
      - position
      - seat
      - type
    DeepSeaEventChipTaken:
      description: A diver takes an item.
      type: object
      properties:
        type:
          type: string
          enum:
          - chip_taken
        seat:
          type: integer
          minimum: 0
          format: int64
        position:
          type: integer
          minimum: 0
          format: int64
        levels:
          type: array
          items:
            type: integer
            minimum: 1
            maximum: 4
      required:
      - levels
      - position
      - seat
      - type
    DeepSeaEventChipsSank:
      description: Lost chips join the end of the path.
      type: object
      properties:
        type:
          type: string
          enum:
          - chips_sank
        stacks:
          type: array
          items:
            type: array
            items:
              type: integer
              minimum: 1
              maximum: 4
      required:
      - stacks
      - type
    DeepSeaEventDiceRolled:
      description: Both dice.
      type: object
      properties:
        type:
          type: string
          enum:
          - dice_rolled
        dice:
          type: array
          items:
            type: integer
            minimum: 1
            maximum: 3
      required:
      - dice
      - type
    DeepSeaEventDiveCleared:
      description: Blanks go, the air is refilled, divers reset.
      type: object
      properties:
        type:
          type: string
          enum:
          - dive_cleared
        air:
          type: integer
          minimum: 0
          format: int64
      required:
      - air
      - type
    DeepSeaEventDiveEnded:
      description: Scoring is due.
      type: object
      properties:
        type:
          type: string
          enum:
          - dive_ended
        dive:
          type: integer
          minimum: 0
          format: int64
        reason:
          type: string
          enum:
          - all_aboard
          - out_of_air
      required:
      - dive
      - reason
      - type
    DeepSeaEventDiveStarted:
      description: The second or third dive begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - dive_started
        dive:
          type: integer
          minimum: 0
          format: int64
      required:
      - dive
      - type
    DeepSeaEventDiverBoarded:
      description: A diver is back, and their chips are revealed.
      type: object
      properties:
        type:
          type: string
          enum:
          - diver_boarded
        seat:
          type: integer
          minimum: 0
          format: int64
        chips:
          type: array
          items:
            $ref: '#/components/schemas/DeepSeaChip'
      required:
      - chips
      - seat
      - type
    DeepSeaEventDiverScored:
      description: A boarded diver scores.
      type: object
      properties:
        type:
          type: string
          enum:
          - diver_scored
        seat:
          type: integer
          minimum: 0
          format: int64
        points:
          type: integer
          minimum: 0
          format: int64
        score:
          type: integer
          minimum: 0
          description: In all.
          format: int64
      required:
      - points
      - score
      - seat
      - type
    DeepSeaEventDiverStranded:
      description: A diver did not get back.
      type: object
      properties:
        type:
          type: string
          enum:
          - diver_stranded
        seat:
          type: integer
          minimum: 0
          format: int64
        levels:
          type: array
          description: The chips lost.
          items:
            type: integer
            minimum: 1
            maximum: 4
      required:
      - levels
      - seat
      - type
    DeepSeaEventDiverSwam:
      description: A diver swims, and is still in the water.
      type: object
      properties:
        type:
          type: string
          enum:
          - diver_swam
        seat:
          type: integer
          minimum: 0
          format: int64
        direction:
          type: string
          enum:
          - down
          - up
        steps:
          type: integer
          minimum: 0
          description: Spaces counted, which leaves out those jumped.
          format: int64
        position:
          type: integer
          minimum: 0
          description: Where the diver stops.
          format: int64
      required:
      - direction
      - position
      - seat
      - steps
      - type
    DeepSeaEventDiversRanked:
      description: The game is over.
      type: object
      properties:
        type:
          type: string
          enum:
          - divers_ranked
        ranks:
          type: array
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - ranks
      - type
    DeepSeaEventSearchPassed:
      description: A diver takes and drops nothing.
      type: object
      properties:
        type:
          type: string
          enum:
          - search_passed
        seat:
          type: integer
          minimum: 0
          format: int64
      required:
      - seat
      - type
    DeepSeaEventTurnStarted:
      description: A diver's turn begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seat:
          type: integer
          minimum: 0
          format: int64
      required:
      - seat
      - type
    DeepSeaEventTurnedBack:
      description: A diver heads up for the rest of the dive.
      type: object
      properties:
        type:
          type: string
          enum:
          - turned_back
        seat:
          type: integer
          minimum: 0
          format: int64
      required:
      - seat
      - type
    DeepSeaJoinedMatch:
      description: The match and your seat in it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        seat:
          type: integer
          minimum: 0
          format: int64
        token:
          type:
          - string
          - 'null'
          description: 'Send it as `Authorization: Bearer`. Null if you were seated earlier without one.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        state:
          $ref: '#/components/schemas/DeepSeaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/DeepSeaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seat
      - seats
      - seeded
      - seq
      - state
      - status
      - token
      - tournament
      - turn
      - turn_seconds
    DeepSeaMatch:
      description: A match, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        state:
          $ref: '#/components/schemas/DeepSeaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/DeepSeaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    DeepSeaMatchCommandCreate:
      description: Sets the match up.
      type: object
      properties:
        type:
          type: string
          enum:
          - create
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    DeepSeaMatchCommandFork:
      description: Plays on as a new match.
      type: object
      properties:
        type:
          type: string
          enum:
          - fork
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    DeepSeaMatchEventMatchCreated:
      description: The first event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_created
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    DeepSeaMatchEventMatchForked:
      description: A fork's first event after those copied from its parent.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_forked
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    DeepSeaMove:
      oneOf:
      - $ref: '#/components/schemas/DeepSeaMoveRoll'
      - $ref: '#/components/schemas/DeepSeaMoveTake'
      - $ref: '#/components/schemas/DeepSeaMoveDrop'
      - $ref: '#/components/schemas/DeepSeaMovePass'
      discriminator:
        propertyName: type
        mapping:
          roll: '#/components/schemas/DeepSeaMoveRoll'
          take: '#/components/schemas/DeepSeaMoveTake'
          drop: '#/components/schemas/DeepSeaMoveDrop'
          pass: '#/components/schemas/DeepSeaMovePass'
    DeepSeaMoveDrop:
      description: Drop an item on a blank.
      type: object
      properties:
        type:
          type: string
          enum:
          - drop
        item:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: An index into `carrying`.
          format: int64
      required:
      - item
      - type
      additionalProperties: false
    DeepSeaMovePass:
      description: Take nothing and drop nothing.
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
      required:
      - type
      additionalProperties: false
    DeepSeaMoveRoll:
      description: Roll and swim. The first `up` turns back.
      type: object
      properties:
        type:
          type: string
          enum:
          - roll
        direction:
          type: string
          enum:
          - down
          - up
      required:
      - direction
      - type
      additionalProperties: false
    DeepSeaMoveTake:
      description: Take the item on your space.
      type: object
      properties:
        type:
          type: string
          enum:
          - take
      required:
      - type
      additionalProperties: false
    DeepSeaNewMatch:
      description: The terms of a match.
      type: object
      properties:
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        seats:
          type: array
          description: In order of play.
          minItems: 2
          maxItems: 6
          items:
            $ref: '#/components/schemas/NewSeat'
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/DeepSeaOptions'
          - type: 'null'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. No clock if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: A late turn is played by that AI level, or loses the match. `casual` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The match is aborted unless its seats are taken in this time.
        seed:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The same seed, moves and nonces give the same match. Whoever knows it can choose the dice, so it takes guest and AI seats only.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether `GET /v1/matches` shows it. True if left out.
      required:
      - game
      - seats
      additionalProperties: false
    DeepSeaNewTournament:
      description: The terms of a tournament.
      type: object
      properties:
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/DeepSeaOptions'
          - type: 'null'
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: The seats at each table. `2` if left out.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type:
          - array
          - 'null'
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. `60` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it. `60` if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: What happens to a late turn. `forfeit` if left out.
        max_concurrent:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once. `1` if left out.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether the lists and the feed show it and its matches. `true` if left out. It is false instead if `players` has a name that nobody has registered yet.
      required:
      - format
      - game
      - name
      additionalProperties: false
    DeepSeaOptions:
      description: House rules for Deep Sea Adventure.
      type: object
      properties:
        must_carry_to_turn:
          type:
          - boolean
          - 'null'
          description: Forbids turning back empty-handed while a free space lies deeper. `false` if left out.
          x-default: false
      additionalProperties: false
    DeepSeaOptionsInForce:
      description: House rules for Deep Sea Adventure.
      type: object
      properties:
        must_carry_to_turn:
          type: boolean
          description: Forbids turning back empty-handed while a free space lies deeper.
      required:
      - must_carry_to_turn
    DeepSeaState:
      description: A position in Deep Sea Adventure.
      type: object
      properties:
        dive:
          type: integer
          minimum: 1
          maximum: 3
        air:
          type: integer
          description: With the current turn's breath taken off.
          format: int64
        phase:
          type: string
          enum:
          - roll
          - search
        path:
          type: array
          description: The item on each space from position 1; [] is a blank.
          items:
            type: array
            items:
              type: integer
              minimum: 1
              maximum: 4
        divers:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/DeepSeaDiver'
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        last_aboard:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The last seat to board in this dive.
          format: int64
        ranks:
          type:
          - array
          - 'null'
          description: By seat, once the game is over.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - air
      - dive
      - divers
      - last_aboard
      - path
      - phase
      - ranks
      - turn
    DeepSeaTournament:
      description: A tournament, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read the tournament.
        status:
          type: string
          enum:
          - open
          - running
          - finished
          - cancelled
        organiser:
          type: string
        game:
          type: string
          enum:
          - deep-sea
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type: integer
          minimum: 2
          description: The seats at each table.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type: array
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it.
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        max_concurrent:
          type: integer
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once.
        listed:
          type: boolean
          description: Whether the lists and the feed show it and its matches.
        round:
          type: integer
          minimum: 0
          description: The round under way, from 1, or 0 before the first.
          format: int64
        entrants:
          type: array
          description: Those who are in it now. An AI level is like `ai:casual`.
          items:
            type: string
        progress:
          $ref: '#/components/schemas/TournamentProgress'
        cancel_reason:
          type:
          - string
          - 'null'
          description: One of organiser, operator, too_few_entrants, never_started, if it was cancelled.
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry of its log.
          format: int64
        hash:
          type: string
          description: That entry's hash.
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/DeepSeaOptionsInForce'
      required:
      - ai
      - cancel_reason
      - created_at
      - entrants
      - format
      - game
      - hash
      - id
      - join_seconds
      - listed
      - max_concurrent
      - name
      - on_timeout
      - options
      - organiser
      - players
      - progress
      - round
      - rounds
      - rules
      - seats
      - seq
      - starts_at
      - status
      - turn_seconds
    EmptyBody:
      description: 'No fields are needed: the credentials identify the caller.'
      type: object
      properties: {}
      additionalProperties: false
    Entries:
      description: A page of the log.
      type: object
      properties:
        entries:
          type: array
          description: In order.
          items:
            $ref: '#/components/schemas/Entry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
        next:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The `after` of the next page; null at the end.
          format: int64
      required:
      - entries
      - next
    Entry:
      description: One accepted command, with its draws and events.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: Counts from 0 without gaps.
          format: int64
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that acts.
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
          - server
        command:
          $ref: '#/components/schemas/Command'
        nonce:
          type: string
          description: The latest nonce that any player sent with a move.
        draws:
          type: array
          description: 'Each is [k, value]: a number from 0 to k - 1.'
          items:
            type: array
            items:
              type: integer
              minimum: 0
              format: int64
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        deadline:
          type: integer
          minimum: 0
          description: 'In an entry by the clock: the deadline that it enforces.'
          format: int64
        prev:
          type: string
          description: The hash of the entry before; 64 zeros in entry 0.
        hash:
          type: string
          description: The SHA-256 of this entry without `hash`, in RFC 8785 form.
      required:
      - at
      - by
      - command
      - draws
      - events
      - hash
      - nonce
      - prev
      - seat
      - seq
    Event:
      description: A fact about the match or in its game.
      oneOf:
      - $ref: '#/components/schemas/MatchEventMatchCreated'
      - $ref: '#/components/schemas/MatchEventMatchForked'
      - $ref: '#/components/schemas/MatchEventMatchReseeded'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventSeatDeclined'
      - $ref: '#/components/schemas/MatchEventTurnTimedOut'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      - $ref: '#/components/schemas/SharedEventTurnStarted'
      - $ref: '#/components/schemas/DeepSeaEventAirUsed'
      - $ref: '#/components/schemas/DeepSeaEventTurnedBack'
      - $ref: '#/components/schemas/DeepSeaEventDiceRolled'
      - $ref: '#/components/schemas/DeepSeaEventDiverSwam'
      - $ref: '#/components/schemas/DeepSeaEventDiverBoarded'
      - $ref: '#/components/schemas/DeepSeaEventChipTaken'
      - $ref: '#/components/schemas/DeepSeaEventChipDropped'
      - $ref: '#/components/schemas/DeepSeaEventSearchPassed'
      - $ref: '#/components/schemas/DeepSeaEventDiveEnded'
      - $ref: '#/components/schemas/DeepSeaEventDiverScored'
      - $ref: '#/components/schemas/DeepSeaEventDiverStranded'
      - $ref: '#/components/schemas/DeepSeaEventChipsSank'
      - $ref: '#/components/schemas/DeepSeaEventDiveCleared'
      - $ref: '#/components/schemas/DeepSeaEventDiveStarted'
      - $ref: '#/components/schemas/DeepSeaEventDiversRanked'
      - $ref: '#/components/schemas/StarOfAfricaEventHomeChosen'
      - $ref: '#/components/schemas/StarOfAfricaEventFirstPlayerDrawn'
      - $ref: '#/components/schemas/SharedEventRoundStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventTurnMissed'
      - $ref: '#/components/schemas/SharedEventDieRolled'
      - $ref: '#/components/schemas/StarOfAfricaEventVoyageStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventVoyageEnded'
      - $ref: '#/components/schemas/StarOfAfricaEventTravelStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerMoved'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerFlew'
      - $ref: '#/components/schemas/StarOfAfricaEventTicketEarned'
      - $ref: '#/components/schemas/StarOfAfricaEventTicketLapsed'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerTrapped'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerEscaped'
      - $ref: '#/components/schemas/StarOfAfricaEventEscapeFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventPrizePaid'
      - $ref: '#/components/schemas/StarOfAfricaEventVisaIssued'
      - $ref: '#/components/schemas/StarOfAfricaEventTokenBought'
      - $ref: '#/components/schemas/StarOfAfricaEventTryFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventTokenTurned'
      - $ref: '#/components/schemas/StarOfAfricaEventGemSold'
      - $ref: '#/components/schemas/StarOfAfricaEventMoneyLost'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerDetained'
      - $ref: '#/components/schemas/StarOfAfricaEventRobberyTried'
      - $ref: '#/components/schemas/StarOfAfricaEventRobberyFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventMoneyStolen'
      - $ref: '#/components/schemas/StarOfAfricaEventDiamondStolen'
      - $ref: '#/components/schemas/StarOfAfricaEventActionDeclined'
      - $ref: '#/components/schemas/StarOfAfricaEventRaceWon'
      - $ref: '#/components/schemas/StarOfAfricaEventRoundLimitReached'
      - $ref: '#/components/schemas/SharedEventPlayersRanked'
      - $ref: '#/components/schemas/SunkenCityEventCardPlayed'
      - $ref: '#/components/schemas/SunkenCityEventCardsTakenBack'
      - $ref: '#/components/schemas/SunkenCityEventHouseChosen'
      - $ref: '#/components/schemas/SunkenCityEventStreetChosen'
      - $ref: '#/components/schemas/SunkenCityEventHouseRaised'
      - $ref: '#/components/schemas/SunkenCityEventStreetRaised'
      - $ref: '#/components/schemas/SunkenCityEventStreetWasted'
      - $ref: '#/components/schemas/SunkenCityEventPileEmptied'
      - $ref: '#/components/schemas/SunkenCityEventAdventurerStepped'
      - $ref: '#/components/schemas/SunkenCityEventTreasureFound'
      - $ref: '#/components/schemas/SunkenCityEventVillageEntered'
      - $ref: '#/components/schemas/SunkenCityEventTreasuresSaved'
      - $ref: '#/components/schemas/SunkenCityEventTokenSpent'
      - $ref: '#/components/schemas/SunkenCityEventGhostWoken'
      - $ref: '#/components/schemas/SunkenCityEventGhostMoved'
      - $ref: '#/components/schemas/SunkenCityEventHouseSank'
      - $ref: '#/components/schemas/SunkenCityEventStreetSank'
      - $ref: '#/components/schemas/SunkenCityEventAdventurerSweptHome'
      - $ref: '#/components/schemas/SunkenCityEventStepsLost'
      - $ref: '#/components/schemas/SunkenCityEventTokenTaken'
      - $ref: '#/components/schemas/SharedEventTurnEnded'
      - $ref: '#/components/schemas/SunkenCityEventPlayEnded'
      - $ref: '#/components/schemas/SunkenCityEventTreasuresCounted'
      - $ref: '#/components/schemas/SunkenCityEventAdventurersRanked'
      - $ref: '#/components/schemas/VigoEventShipPlaced'
      - $ref: '#/components/schemas/VigoEventShipSailed'
      - $ref: '#/components/schemas/VigoEventTilesTurned'
      - $ref: '#/components/schemas/VigoEventTileTaken'
      - $ref: '#/components/schemas/VigoEventDolphinPlayed'
      - $ref: '#/components/schemas/VigoEventWavePlayed'
      - $ref: '#/components/schemas/VigoEventPiratePlayed'
      - $ref: '#/components/schemas/VigoEventSailboatScored'
      - $ref: '#/components/schemas/VigoEventBonusScored'
      - $ref: '#/components/schemas/VigoEventPieceAdded'
      - $ref: '#/components/schemas/VigoEventChestBuilt'
      - $ref: '#/components/schemas/VigoEventTileDiscarded'
      - $ref: '#/components/schemas/VigoEventPlayStopped'
      - $ref: '#/components/schemas/VigoEventHeldTilesCounted'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/MatchEventMatchCreated'
          match_forked: '#/components/schemas/MatchEventMatchForked'
          match_reseeded: '#/components/schemas/MatchEventMatchReseeded'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          seat_declined: '#/components/schemas/MatchEventSeatDeclined'
          turn_timed_out: '#/components/schemas/MatchEventTurnTimedOut'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
          turn_started: '#/components/schemas/SharedEventTurnStarted'
          air_used: '#/components/schemas/DeepSeaEventAirUsed'
          turned_back: '#/components/schemas/DeepSeaEventTurnedBack'
          dice_rolled: '#/components/schemas/DeepSeaEventDiceRolled'
          diver_swam: '#/components/schemas/DeepSeaEventDiverSwam'
          diver_boarded: '#/components/schemas/DeepSeaEventDiverBoarded'
          chip_taken: '#/components/schemas/DeepSeaEventChipTaken'
          chip_dropped: '#/components/schemas/DeepSeaEventChipDropped'
          search_passed: '#/components/schemas/DeepSeaEventSearchPassed'
          dive_ended: '#/components/schemas/DeepSeaEventDiveEnded'
          diver_scored: '#/components/schemas/DeepSeaEventDiverScored'
          diver_stranded: '#/components/schemas/DeepSeaEventDiverStranded'
          chips_sank: '#/components/schemas/DeepSeaEventChipsSank'
          dive_cleared: '#/components/schemas/DeepSeaEventDiveCleared'
          dive_started: '#/components/schemas/DeepSeaEventDiveStarted'
          divers_ranked: '#/components/schemas/DeepSeaEventDiversRanked'
          home_chosen: '#/components/schemas/StarOfAfricaEventHomeChosen'
          first_player_drawn: '#/components/schemas/StarOfAfricaEventFirstPlayerDrawn'
          round_started: '#/components/schemas/SharedEventRoundStarted'
          turn_missed: '#/components/schemas/StarOfAfricaEventTurnMissed'
          die_rolled: '#/components/schemas/SharedEventDieRolled'
          voyage_started: '#/components/schemas/StarOfAfricaEventVoyageStarted'
          voyage_ended: '#/components/schemas/StarOfAfricaEventVoyageEnded'
          travel_started: '#/components/schemas/StarOfAfricaEventTravelStarted'
          player_moved: '#/components/schemas/StarOfAfricaEventPlayerMoved'
          player_flew: '#/components/schemas/StarOfAfricaEventPlayerFlew'
          ticket_earned: '#/components/schemas/StarOfAfricaEventTicketEarned'
          ticket_lapsed: '#/components/schemas/StarOfAfricaEventTicketLapsed'
          player_trapped: '#/components/schemas/StarOfAfricaEventPlayerTrapped'
          player_escaped: '#/components/schemas/StarOfAfricaEventPlayerEscaped'
          escape_failed: '#/components/schemas/StarOfAfricaEventEscapeFailed'
          prize_paid: '#/components/schemas/StarOfAfricaEventPrizePaid'
          visa_issued: '#/components/schemas/StarOfAfricaEventVisaIssued'
          token_bought: '#/components/schemas/StarOfAfricaEventTokenBought'
          try_failed: '#/components/schemas/StarOfAfricaEventTryFailed'
          token_turned: '#/components/schemas/StarOfAfricaEventTokenTurned'
          gem_sold: '#/components/schemas/StarOfAfricaEventGemSold'
          money_lost: '#/components/schemas/StarOfAfricaEventMoneyLost'
          player_detained: '#/components/schemas/StarOfAfricaEventPlayerDetained'
          robbery_tried: '#/components/schemas/StarOfAfricaEventRobberyTried'
          robbery_failed: '#/components/schemas/StarOfAfricaEventRobberyFailed'
          money_stolen: '#/components/schemas/StarOfAfricaEventMoneyStolen'
          diamond_stolen: '#/components/schemas/StarOfAfricaEventDiamondStolen'
          action_declined: '#/components/schemas/StarOfAfricaEventActionDeclined'
          race_won: '#/components/schemas/StarOfAfricaEventRaceWon'
          round_limit_reached: '#/components/schemas/StarOfAfricaEventRoundLimitReached'
          players_ranked: '#/components/schemas/SharedEventPlayersRanked'
          card_played: '#/components/schemas/SunkenCityEventCardPlayed'
          cards_taken_back: '#/components/schemas/SunkenCityEventCardsTakenBack'
          house_chosen: '#/components/schemas/SunkenCityEventHouseChosen'
          street_chosen: '#/components/schemas/SunkenCityEventStreetChosen'
          house_raised: '#/components/schemas/SunkenCityEventHouseRaised'
          street_raised: '#/components/schemas/SunkenCityEventStreetRaised'
          street_wasted: '#/components/schemas/SunkenCityEventStreetWasted'
          pile_emptied: '#/components/schemas/SunkenCityEventPileEmptied'
          adventurer_stepped: '#/components/schemas/SunkenCityEventAdventurerStepped'
          treasure_found: '#/components/schemas/SunkenCityEventTreasureFound'
          village_entered: '#/components/schemas/SunkenCityEventVillageEntered'
          treasures_saved: '#/components/schemas/SunkenCityEventTreasuresSaved'
          token_spent: '#/components/schemas/SunkenCityEventTokenSpent'
          ghost_woken: '#/components/schemas/SunkenCityEventGhostWoken'
          ghost_moved: '#/components/schemas/SunkenCityEventGhostMoved'
          house_sank: '#/components/schemas/SunkenCityEventHouseSank'
          street_sank: '#/components/schemas/SunkenCityEventStreetSank'
          adventurer_swept_home: '#/components/schemas/SunkenCityEventAdventurerSweptHome'
          steps_lost: '#/components/schemas/SunkenCityEventStepsLost'
          token_taken: '#/components/schemas/SunkenCityEventTokenTaken'
          turn_ended: '#/components/schemas/SharedEventTurnEnded'
          play_ended: '#/components/schemas/SunkenCityEventPlayEnded'
          treasures_counted: '#/components/schemas/SunkenCityEventTreasuresCounted'
          adventurers_ranked: '#/components/schemas/SunkenCityEventAdventurersRanked'
          ship_placed: '#/components/schemas/VigoEventShipPlaced'
          ship_sailed: '#/components/schemas/VigoEventShipSailed'
          tiles_turned: '#/components/schemas/VigoEventTilesTurned'
          tile_taken: '#/components/schemas/VigoEventTileTaken'
          dolphin_played: '#/components/schemas/VigoEventDolphinPlayed'
          wave_played: '#/components/schemas/VigoEventWavePlayed'
          pirate_played: '#/components/schemas/VigoEventPiratePlayed'
          sailboat_scored: '#/components/schemas/VigoEventSailboatScored'
          bonus_scored: '#/components/schemas/VigoEventBonusScored'
          piece_added: '#/components/schemas/VigoEventPieceAdded'
          chest_built: '#/components/schemas/VigoEventChestBuilt'
          tile_discarded: '#/components/schemas/VigoEventTileDiscarded'
          play_stopped: '#/components/schemas/VigoEventPlayStopped'
          held_tiles_counted: '#/components/schemas/VigoEventHeldTilesCounted'
    Feed:
      description: A page of the feed, oldest first.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FeedItem'
        next:
          type: string
          description: The `after` of the next page, even if this one is empty.
        more:
          type: boolean
          description: Whether the next page may have items already.
      required:
      - items
      - more
      - next
    FeedItem:
      description: Something that happened to a listed match.
      type: object
      properties:
        type:
          type: string
          enum:
          - created
          - started
          - finished
          - aborted
        match:
          type: string
          description: The match's id.
        game:
          type: string
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        result:
          $ref: '#/components/schemas/Result'
      required:
      - at
      - game
      - match
      - type
    Game:
      description: A game, with all that a client needs to know of it.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        min_seats:
          type: integer
          minimum: 0
          format: int64
        max_seats:
          type: integer
          minimum: 0
          format: int64
        rules:
          type: integer
          minimum: 0
          description: The version of the rules that this describes. By default, the newest.
          format: int64
        versions:
          type: array
          description: The versions that a match may name, oldest first.
          items:
            type: integer
            minimum: 0
            format: int64
        designers:
          type: string
        summary:
          type: string
        how_to_play:
          type:
          - string
          - 'null'
          description: The rules, for people to read, in Markdown.
        ai_levels:
          type: array
          description: What an AI seat's `level` may be, weakest first.
          items:
            type: string
        default_ai_level:
          type: string
          description: The `level` of an AI seat that names none.
        schemas:
          $ref: '#/components/schemas/GameSchemas'
        data:
          type: object
          description: The game's fixed data, such as the map.
          additionalProperties: {}
      required:
      - ai_levels
      - data
      - default_ai_level
      - designers
      - how_to_play
      - id
      - max_seats
      - min_seats
      - name
      - rules
      - schemas
      - summary
      - versions
    GameSchemas:
      description: Self-contained JSON Schemas.
      type: object
      properties:
        options:
          type: object
          description: The schema of a match's `options`.
          additionalProperties: {}
        move:
          type: object
          description: The schema of a move.
          additionalProperties: {}
        event:
          type: object
          description: The schema of the game's own events.
          additionalProperties: {}
        state:
          type: object
          description: The schema of a match's `state`.
          additionalProperties: {}
      required:
      - event
      - move
      - options
      - state
    GameSummary:
      description: A game in brief.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        min_seats:
          type: integer
          minimum: 0
          format: int64
        max_seats:
          type: integer
          minimum: 0
          format: int64
        rules:
          type: integer
          minimum: 0
          description: The version of the rules that this describes. By default, the newest.
          format: int64
        versions:
          type: array
          description: The versions that a match may name, oldest first.
          items:
            type: integer
            minimum: 0
            format: int64
        designers:
          type: string
        summary:
          type: string
      required:
      - designers
      - id
      - max_seats
      - min_seats
      - name
      - rules
      - summary
      - versions
    Games:
      description: The games on offer.
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameSummary'
      required:
      - games
    Health:
      description: The check passed.
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    Invitations:
      description: The matches in which a seat is reserved for you.
      type: object
      properties:
        matches:
          type: array
          items:
            $ref: '#/components/schemas/Match'
      required:
      - matches
    Join:
      description: The guest or player who joins.
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: A guest's name, shown to everybody. A player joins under their own name.
        token:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{32,256}$
          description: A random token that you choose. Sending it again is a retry, and takes no second seat.
      additionalProperties: false
    JoinedMatch:
      description: The match and your seat in it.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaJoinedMatch'
      - $ref: '#/components/schemas/StarOfAfricaJoinedMatch'
      - $ref: '#/components/schemas/SunkenCityJoinedMatch'
      - $ref: '#/components/schemas/VigoJoinedMatch'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaJoinedMatch'
          star-of-africa: '#/components/schemas/StarOfAfricaJoinedMatch'
          sunken-city: '#/components/schemas/SunkenCityJoinedMatch'
          vigo: '#/components/schemas/VigoJoinedMatch'
    Leader:
      description: A player's rating.
      type: object
      properties:
        name:
          type: string
          description: An AI level has a name like `ai:casual`.
        kind:
          type: string
          enum:
          - player
          - ai
        rating:
          type: integer
          description: 1500 + 24 * (mu - 3 * sigma), rounded, and held under `ceiling`.
          format: int64
        mu:
          type: number
          description: The estimate of skill.
        sigma:
          type: number
          description: The uncertainty of `mu`.
        provisional:
          type: boolean
          description: Whether it is still uncertain. It then ranks below the others.
        ceiling:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The rating of the next AI level to beat. Null once `expert` is beaten.
          format: int64
        matches:
          type: integer
          minimum: 0
          description: The number of rated matches that counted.
          format: int64
        wins:
          type: integer
          minimum: 0
          description: Includes shared wins.
          format: int64
      required:
      - ceiling
      - kind
      - matches
      - mu
      - name
      - provisional
      - rating
      - sigma
      - wins
    Leaderboard:
      description: A page of a game's ratings, best first, with the provisional ones last.
      type: object
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/Leader'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page; null at the end.
      required:
      - next
      - players
    LiveMatches:
      description: The matches that are being played.
      type: object
      properties:
        matches:
          type: array
          description: By the minute of their last entry, and then newest first.
          items:
            $ref: '#/components/schemas/MatchSummary'
        more:
          type: boolean
          description: Whether `limit` has left some out.
      required:
      - matches
      - more
    Match:
      description: A match, the same for everybody.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaMatch'
      - $ref: '#/components/schemas/StarOfAfricaMatch'
      - $ref: '#/components/schemas/SunkenCityMatch'
      - $ref: '#/components/schemas/VigoMatch'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaMatch'
          star-of-africa: '#/components/schemas/StarOfAfricaMatch'
          sunken-city: '#/components/schemas/SunkenCityMatch'
          vigo: '#/components/schemas/VigoMatch'
    MatchCommandAbort:
      description: Calls the match off. In a tournament, all but `cancelled` only forfeit seats.
      type: object
      properties:
        type:
          type: string
          enum:
          - abort
        reason:
          type: string
          enum:
          - declined
          - unjoined
          - abandoned
          - withdrawn
          - cancelled
      required:
      - reason
      - type
    MatchCommandCreate:
      description: Sets the match up.
      type: object
      properties:
        type:
          type: string
          enum:
          - create
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          type: object
          description: Every option of the match's game, defaults included.
          additionalProperties: {}
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/DeepSeaMatchCommandCreate'
          - $ref: '#/components/schemas/StarOfAfricaMatchCommandCreate'
          - $ref: '#/components/schemas/SunkenCityMatchCommandCreate'
          - $ref: '#/components/schemas/VigoMatchCommandCreate'
    MatchCommandFork:
      description: Plays on as a new match.
      type: object
      properties:
        type:
          type: string
          enum:
          - fork
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          type: object
          description: Every option of the match's game, defaults included.
          additionalProperties: {}
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/DeepSeaMatchCommandFork'
          - $ref: '#/components/schemas/StarOfAfricaMatchCommandFork'
          - $ref: '#/components/schemas/SunkenCityMatchCommandFork'
          - $ref: '#/components/schemas/VigoMatchCommandFork'
    MatchCommandJoin:
      description: Takes an open or a reserved seat.
      type: object
      properties:
        type:
          type: string
          enum:
          - join
        holder:
          $ref: '#/components/schemas/Seat'
      required:
      - holder
      - type
    MatchCommandReseed:
      description: The server replaces the match's secret.
      type: object
      properties:
        type:
          type: string
          enum:
          - reseed
        previous_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force until this entry.
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the secret from which later draws come.
      required:
      - commitment
      - previous_secret
      - type
    MatchCommandResign:
      description: Gives a seat up.
      type: object
      properties:
        type:
          type: string
          enum:
          - resign
      required:
      - type
    MatchCommandScore:
      description: A worker scores a round or the game.
      type: object
      properties:
        type:
          type: string
          enum:
          - score
      required:
      - type
    MatchEventMatchAborted:
      description: The last event of a match without a result.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_aborted
        reason:
          type: string
        secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret behind the draws since the last `commitment`, in hex.
      required:
      - reason
      - secret
      - type
    MatchEventMatchCreated:
      description: The first event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_created
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          type: object
          description: Every option of the match's game, defaults included.
          additionalProperties: {}
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/DeepSeaMatchEventMatchCreated'
          - $ref: '#/components/schemas/StarOfAfricaMatchEventMatchCreated'
          - $ref: '#/components/schemas/SunkenCityMatchEventMatchCreated'
          - $ref: '#/components/schemas/VigoMatchEventMatchCreated'
    MatchEventMatchFinished:
      description: The last event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_finished
        result:
          $ref: '#/components/schemas/Result'
        secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret behind the draws since the last `commitment`, in hex.
      required:
      - result
      - secret
      - type
    MatchEventMatchForked:
      description: A fork's first event after those copied from its parent.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_forked
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          type: object
          description: Every option of the match's game, defaults included.
          additionalProperties: {}
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/DeepSeaMatchEventMatchForked'
          - $ref: '#/components/schemas/StarOfAfricaMatchEventMatchForked'
          - $ref: '#/components/schemas/SunkenCityMatchEventMatchForked'
          - $ref: '#/components/schemas/VigoMatchEventMatchForked'
    MatchEventMatchReseeded:
      description: The server replaces the secret, after a restore.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_reseeded
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        previous_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force until this entry.
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the secret from which later draws come.
      required:
      - commitment
      - format
      - previous_secret
      - type
    MatchEventMatchStarted:
      description: Every seat is taken, and play begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_started
      required:
      - type
    MatchEventSeatDeclined:
      description: A reserved seat is turned down.
      type: object
      properties:
        type:
          type: string
          enum:
          - seat_declined
        seat:
          type: integer
          minimum: 0
          format: int64
      required:
      - seat
      - type
    MatchEventSeatJoined:
      description: A seat is taken.
      type: object
      properties:
        type:
          type: string
          enum:
          - seat_joined
        seat:
          type: integer
          minimum: 0
          format: int64
        holder:
          $ref: '#/components/schemas/Seat'
      required:
      - holder
      - seat
      - type
    MatchEventSeatResigned:
      description: A seat is given up.
      type: object
      properties:
        type:
          type: string
          enum:
          - seat_resigned
        seat:
          type: integer
          minimum: 0
          format: int64
        forfeit:
          type: boolean
          description: Present, and true, if it never came or lost on time.
      required:
      - seat
      - type
    MatchEventTurnTimedOut:
      description: A turn's time has run out, and the server plays it or forfeits the seat.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_timed_out
        seat:
          type: integer
          minimum: 0
          format: int64
        deadline:
          type: integer
          minimum: 0
          format: int64
      required:
      - deadline
      - seat
      - type
    MatchRating:
      description: What a match has done to the ratings.
      type: object
      properties:
        status:
          type: string
          enum:
          - unrated
          - pending
          - counted
          - void
          description: A rated match is `pending` until just after it ends. It is then `counted`, or `void` if a seat made no move of its own. Any other match, and an aborted one, is `unrated`.
      required:
      - status
    MatchSummaries:
      description: The matches that were asked for. One that cannot be read just now is in neither list.
      type: object
      properties:
        matches:
          type: array
          description: In the order of `ids`.
          items:
            $ref: '#/components/schemas/MatchSummary'
        missing:
          type: array
          description: The ids that no match has.
          items:
            type: string
      required:
      - matches
      - missing
    MatchSummary:
      description: A match in brief, without its position.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        rated:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        updated_at:
          type: integer
          minimum: 0
          description: The time of the last entry, in milliseconds since the epoch.
          format: int64
      required:
      - created_at
      - deadline
      - game
      - id
      - rated
      - rematch
      - result
      - seats
      - seq
      - status
      - tournament
      - turn
      - updated_at
    Matches:
      description: A page of matches, newest first.
      type: object
      properties:
        matches:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page; null at the end.
      required:
      - matches
      - next
    Move:
      description: A move of the match's game.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaMoveRoll'
      - $ref: '#/components/schemas/DeepSeaMoveTake'
      - $ref: '#/components/schemas/DeepSeaMoveDrop'
      - $ref: '#/components/schemas/DeepSeaMovePass'
      - $ref: '#/components/schemas/StarOfAfricaMoveStart'
      - $ref: '#/components/schemas/StarOfAfricaMoveTravel'
      - $ref: '#/components/schemas/StarOfAfricaMoveGo'
      - $ref: '#/components/schemas/StarOfAfricaMoveFly'
      - $ref: '#/components/schemas/StarOfAfricaMoveBuyToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveTryToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveWork'
      - $ref: '#/components/schemas/StarOfAfricaMoveRob'
      - $ref: '#/components/schemas/SharedMoveEndTurn'
      - $ref: '#/components/schemas/SunkenCityMoveCard'
      - $ref: '#/components/schemas/SunkenCityMoveHouse'
      - $ref: '#/components/schemas/SunkenCityMoveStreet'
      - $ref: '#/components/schemas/SharedMovePlace'
      - $ref: '#/components/schemas/SunkenCityMoveWaste'
      - $ref: '#/components/schemas/SunkenCityMoveStep'
      - $ref: '#/components/schemas/SunkenCityMoveHome'
      - $ref: '#/components/schemas/SunkenCityMoveToken'
      - $ref: '#/components/schemas/SunkenCityMoveWake'
      - $ref: '#/components/schemas/SunkenCityMoveGhost'
      - $ref: '#/components/schemas/SunkenCityMoveEnd'
      - $ref: '#/components/schemas/VigoMoveSail'
      - $ref: '#/components/schemas/VigoMoveDolphin'
      - $ref: '#/components/schemas/VigoMoveWave'
      - $ref: '#/components/schemas/VigoMovePirate'
      - $ref: '#/components/schemas/VigoMoveAdd'
      - $ref: '#/components/schemas/VigoMoveBuild'
      - $ref: '#/components/schemas/VigoMoveDiscard'
      discriminator:
        propertyName: type
        mapping:
          roll: '#/components/schemas/DeepSeaMoveRoll'
          take: '#/components/schemas/DeepSeaMoveTake'
          drop: '#/components/schemas/DeepSeaMoveDrop'
          pass: '#/components/schemas/DeepSeaMovePass'
          start: '#/components/schemas/StarOfAfricaMoveStart'
          travel: '#/components/schemas/StarOfAfricaMoveTravel'
          go: '#/components/schemas/StarOfAfricaMoveGo'
          fly: '#/components/schemas/StarOfAfricaMoveFly'
          buy_token: '#/components/schemas/StarOfAfricaMoveBuyToken'
          try_token: '#/components/schemas/StarOfAfricaMoveTryToken'
          work: '#/components/schemas/StarOfAfricaMoveWork'
          rob: '#/components/schemas/StarOfAfricaMoveRob'
          end_turn: '#/components/schemas/SharedMoveEndTurn'
          card: '#/components/schemas/SunkenCityMoveCard'
          house: '#/components/schemas/SunkenCityMoveHouse'
          street: '#/components/schemas/SunkenCityMoveStreet'
          place: '#/components/schemas/SharedMovePlace'
          waste: '#/components/schemas/SunkenCityMoveWaste'
          step: '#/components/schemas/SunkenCityMoveStep'
          home: '#/components/schemas/SunkenCityMoveHome'
          token: '#/components/schemas/SunkenCityMoveToken'
          wake: '#/components/schemas/SunkenCityMoveWake'
          ghost: '#/components/schemas/SunkenCityMoveGhost'
          end: '#/components/schemas/SunkenCityMoveEnd'
          sail: '#/components/schemas/VigoMoveSail'
          dolphin: '#/components/schemas/VigoMoveDolphin'
          wave: '#/components/schemas/VigoMoveWave'
          pirate: '#/components/schemas/VigoMovePirate'
          add: '#/components/schemas/VigoMoveAdd'
          build: '#/components/schemas/VigoMoveBuild'
          discard: '#/components/schemas/VigoMoveDiscard'
    NewFork:
      description: The entry from which the fork continues, and who plays.
      type: object
      properties:
        at:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'The last entry to copy: any except the one that ended the match.'
          format: int64
        seats:
          type: array
          description: As many as the match has. Each takes over its seat's position.
          minItems: 2
          maxItems: 6
          items:
            $ref: '#/components/schemas/NewSeat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. No clock if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: A late turn is played by that AI level, or loses the match. `casual` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The match is aborted unless its seats are taken in this time.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether `GET /v1/matches` shows it, which needs a listed parent. If left out, it is listed if its parent is and it has no open seat.
      required:
      - at
      - seats
      additionalProperties: false
    NewKey:
      description: The key that replaces the current one.
      type: object
      properties:
        key:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{32,256}$
          description: A random key that you choose, so that you have it even if the reply is lost.
      additionalProperties: false
    NewMatch:
      description: The terms of a match.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaNewMatch'
      - $ref: '#/components/schemas/StarOfAfricaNewMatch'
      - $ref: '#/components/schemas/SunkenCityNewMatch'
      - $ref: '#/components/schemas/VigoNewMatch'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaNewMatch'
          star-of-africa: '#/components/schemas/StarOfAfricaNewMatch'
          sunken-city: '#/components/schemas/SunkenCityNewMatch'
          vigo: '#/components/schemas/VigoNewMatch'
    NewMove:
      description: A move, and the position it is meant for.
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
        seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The `seq` of the match that the move was chosen from. It makes a retry safe.
          format: int64
        nonce:
          type:
          - string
          - 'null'
          pattern: ^[ -~]{0,64}$
          description: Mixed into the random draws of this entry and later ones, so that the server cannot have chosen its secret to get particular draws.
      required:
      - move
      additionalProperties: false
    NewPlayer:
      description: The player to register.
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: Letters and digits of any script, spaces and - _ . ' Must be unique, ignoring case.
        key:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{32,256}$
          description: A random key that you choose. Sending the same key again is a safe retry.
      required:
      - name
      additionalProperties: false
    NewSeat:
      oneOf:
      - $ref: '#/components/schemas/NewSeatGuest'
      - $ref: '#/components/schemas/NewSeatAi'
      - $ref: '#/components/schemas/NewSeatOpen'
      - $ref: '#/components/schemas/NewSeatPlayer'
      discriminator:
        propertyName: kind
        mapping:
          guest: '#/components/schemas/NewSeatGuest'
          ai: '#/components/schemas/NewSeatAi'
          open: '#/components/schemas/NewSeatOpen'
          player: '#/components/schemas/NewSeatPlayer'
    NewSeatAi:
      description: Played by a worker.
      type: object
      properties:
        kind:
          type: string
          enum:
          - ai
        level:
          type:
          - string
          - 'null'
          enum:
          - random
          - casual
          - expert
          - null
          description: '`casual` if left out.'
        reserved:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back. It cannot be false.
        timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        consecutive_timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        resigned:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
        forfeited:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
      required:
      - kind
      additionalProperties: false
    NewSeatGuest:
      description: Played by whoever holds the token that the reply gives.
      type: object
      properties:
        kind:
          type: string
          enum:
          - guest
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: Shown to everybody. Spaces around it are dropped.
        reserved:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back. It cannot be false.
        timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        consecutive_timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        resigned:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
        forfeited:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
      required:
      - kind
      additionalProperties: false
    NewSeatOpen:
      description: Open to whoever joins first.
      type: object
      properties:
        kind:
          type: string
          enum:
          - open
        reserved:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back. It cannot be false.
        timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        consecutive_timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        resigned:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
        forfeited:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
      required:
      - kind
      additionalProperties: false
    NewSeatPlayer:
      description: Reserved for that player, who joins with their key unless that key creates the match.
      type: object
      properties:
        kind:
          type: string
          enum:
          - player
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: ''
        reserved:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back. It cannot be false.
        timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        consecutive_timeouts:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Ignored, so that a match's `seats` can be sent back.
          format: int64
        resigned:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
        forfeited:
          type:
          - boolean
          - 'null'
          description: Ignored, so that a match's `seats` can be sent back.
      required:
      - kind
      - name
      additionalProperties: false
    NewTicket:
      description: A request for one rated match.
      type: object
      properties:
        game:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: A version of the game's rules. The newest if left out.
          format: int64
        seats:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of seats, from the game's `min_seats` to its `max_seats`.
          format: int64
        ticket:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{1,256}$
          description: A name that you choose. Sending the same name again is a safe retry.
        fill_after:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 86400
          description: The seconds after which AIs take the empty seats. Never if left out.
        fill_level:
          type:
          - string
          - 'null'
          enum:
          - random
          - casual
          - expert
          - null
          description: The level of those AIs. `casual` if left out.
      required:
      - game
      - seats
      additionalProperties: false
    NewTournament:
      description: The terms of a tournament.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaNewTournament'
      - $ref: '#/components/schemas/StarOfAfricaNewTournament'
      - $ref: '#/components/schemas/SunkenCityNewTournament'
      - $ref: '#/components/schemas/VigoNewTournament'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaNewTournament'
          star-of-africa: '#/components/schemas/StarOfAfricaNewTournament'
          sunken-city: '#/components/schemas/SunkenCityNewTournament'
          vigo: '#/components/schemas/VigoNewTournament'
    NewWebhook:
      description: Where to send which events.
      type: object
      properties:
        url:
          type: string
          description: A public HTTPS address, unless the operator allows others.
        events:
          type:
          - array
          - 'null'
          minItems: 1
          description: The default is all of them.
          items:
            type: string
            enum:
            - turn
            - invited
            - ended
      required:
      - url
      additionalProperties: false
    PendingAnalysis:
      description: A worker is computing the analysis. Ask again later.
      type: object
      properties:
        match:
          type: string
        status:
          type: string
          enum:
          - pending
        progress:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: ''
      required:
      - match
      - progress
      - status
    Player:
      description: A player, or an AI level.
      type: object
      properties:
        name:
          type: string
          description: An AI level has a name like `ai:casual`.
        kind:
          type: string
          enum:
          - player
          - ai
        created_at:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Milliseconds since the epoch; null for an AI.
          format: int64
        ratings:
          type: object
          description: By game. A player has one after a counted match in that game.
          additionalProperties:
            $ref: '#/components/schemas/Rating'
        record:
          $ref: '#/components/schemas/PlayerRecord'
      required:
      - created_at
      - kind
      - name
      - ratings
      - record
    PlayerKey:
      description: A player and their key, which is never shown again.
      type: object
      properties:
        name:
          type: string
        key:
          type: string
          description: 'Send it as `Authorization: Bearer`.'
      required:
      - key
      - name
    PlayerRecord:
      description: Totals over all games.
      type: object
      properties:
        matches:
          type: integer
          minimum: 0
          description: The number of rated matches that counted.
          format: int64
        wins:
          type: integer
          minimum: 0
          description: Includes shared wins.
          format: int64
      required:
      - matches
      - wins
    Problem:
      description: An RFC 9457 problem document.
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: 0
          format: int64
        code:
          type: string
          description: 'Stable: branch on this.'
        detail:
          type: string
          description: The cause, for a person to read.
        fields:
          type: object
          description: '`invalid_request`: the faults, by each field''s dotted path.'
          additionalProperties:
            type: array
            items:
              type: string
        needs:
          type: string
          description: '`unauthorized`, `forbidden`: `access_key`, if that key is missing or wrong.'
        reason:
          type: string
          description: '`illegal_move`: why, in the game''s words.'
        legal_moves:
          type: array
          description: '`illegal_move`: what would be accepted.'
          items:
            $ref: '#/components/schemas/Move'
        seq:
          type: integer
          minimum: 0
          description: '`stale_seq`: the match''s current `seq`.'
          format: int64
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: '`not_your_turn`: the seat to move.'
          format: int64
        game:
          type: string
          description: '`game_missing`: the game''s id.'
        rules:
          type: integer
          minimum: 0
          description: '`game_missing`: the version of its rules.'
          format: int64
        limit:
          type: string
          description: '`rate_limited`: the name of the limit, such as `requests_per_key`.'
        retry_after:
          type: integer
          minimum: 0
          description: '`rate_limited`, for a rate: the seconds of Retry-After.'
          format: int64
      required:
      - code
      - detail
      - status
      - title
      - type
    PublicKey:
      description: An Ed25519 key as a JWK (RFC 8037).
      type: object
      properties:
        kty:
          type: string
        crv:
          type: string
        x:
          type: string
        kid:
          type: string
          description: Its RFC 7638 thumbprint, which a receipt's header has too.
        alg:
          type: string
        use:
          type: string
      required:
      - alg
      - crv
      - kid
      - kty
      - use
      - x
    PublicKeys:
      description: The server's keys, newest first.
      type: object
      properties:
        keys:
          type: array
          items:
            $ref: '#/components/schemas/PublicKey'
      required:
      - keys
    Rating:
      description: A rating in one game.
      type: object
      properties:
        rating:
          type: integer
          description: 1500 + 24 * (mu - 3 * sigma), rounded, and held under `ceiling`.
          format: int64
        mu:
          type: number
          description: The estimate of skill.
        sigma:
          type: number
          description: The uncertainty of `mu`.
        provisional:
          type: boolean
          description: Whether it is still uncertain. It then ranks below the others.
        ceiling:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The rating of the next AI level to beat. Null once `expert` is beaten.
          format: int64
        matches:
          type: integer
          minimum: 0
          description: The number of rated matches that counted.
          format: int64
        wins:
          type: integer
          minimum: 0
          description: Includes shared wins.
          format: int64
      required:
      - ceiling
      - matches
      - mu
      - provisional
      - rating
      - sigma
      - wins
    Receipt:
      description: The server's signature on an entry, and so on the whole log up to it.
      type: object
      properties:
        receipt:
          type: string
          description: A compact JWS (Ed25519) of `match`, `seq`, `hash` and `iat`.
      required:
      - receipt
    Removal:
      description: Whom to take out.
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: 'For the organiser: the player to remove. By default, you.'
      additionalProperties: false
    Result:
      description: How a match ended.
      type: object
      properties:
        scores:
          type: array
          description: By seat.
          items:
            type: integer
            format: int64
        ranks:
          type: array
          description: By seat. 1 is best, and tied seats share a rank (1, 1, 3).
          items:
            type: integer
            minimum: 1
            format: int64
        winners:
          type: array
          description: The seats with rank 1.
          items:
            type: integer
            minimum: 0
            format: int64
        resigned:
          type: array
          description: The seats that resigned, in order, if any did.
          items:
            type: integer
            minimum: 0
            format: int64
        forfeited:
          type: array
          description: Those of `resigned` that forfeited, if any did.
          items:
            type: integer
            minimum: 0
            format: int64
        timeouts:
          type: array
          description: 'In a match with a clock: by seat, how many turns timed out.'
          items:
            type: integer
            minimum: 0
            format: int64
      required:
      - ranks
      - scores
      - winners
    ReviewedMove:
      description: A move of the match's game, or the choice whether to resign.
      oneOf:
      - $ref: '#/components/schemas/ReviewedResign'
      - $ref: '#/components/schemas/ReviewedPlayOn'
      - $ref: '#/components/schemas/DeepSeaMoveRoll'
      - $ref: '#/components/schemas/DeepSeaMoveTake'
      - $ref: '#/components/schemas/DeepSeaMoveDrop'
      - $ref: '#/components/schemas/DeepSeaMovePass'
      - $ref: '#/components/schemas/StarOfAfricaMoveStart'
      - $ref: '#/components/schemas/StarOfAfricaMoveTravel'
      - $ref: '#/components/schemas/StarOfAfricaMoveGo'
      - $ref: '#/components/schemas/StarOfAfricaMoveFly'
      - $ref: '#/components/schemas/StarOfAfricaMoveBuyToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveTryToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveWork'
      - $ref: '#/components/schemas/StarOfAfricaMoveRob'
      - $ref: '#/components/schemas/SharedMoveEndTurn'
      - $ref: '#/components/schemas/SunkenCityMoveCard'
      - $ref: '#/components/schemas/SunkenCityMoveHouse'
      - $ref: '#/components/schemas/SunkenCityMoveStreet'
      - $ref: '#/components/schemas/SharedMovePlace'
      - $ref: '#/components/schemas/SunkenCityMoveWaste'
      - $ref: '#/components/schemas/SunkenCityMoveStep'
      - $ref: '#/components/schemas/SunkenCityMoveHome'
      - $ref: '#/components/schemas/SunkenCityMoveToken'
      - $ref: '#/components/schemas/SunkenCityMoveWake'
      - $ref: '#/components/schemas/SunkenCityMoveGhost'
      - $ref: '#/components/schemas/SunkenCityMoveEnd'
      - $ref: '#/components/schemas/VigoMoveSail'
      - $ref: '#/components/schemas/VigoMoveDolphin'
      - $ref: '#/components/schemas/VigoMoveWave'
      - $ref: '#/components/schemas/VigoMovePirate'
      - $ref: '#/components/schemas/VigoMoveAdd'
      - $ref: '#/components/schemas/VigoMoveBuild'
      - $ref: '#/components/schemas/VigoMoveDiscard'
      discriminator:
        propertyName: type
        mapping:
          resign: '#/components/schemas/ReviewedResign'
          play_on: '#/components/schemas/ReviewedPlayOn'
          roll: '#/components/schemas/DeepSeaMoveRoll'
          take: '#/components/schemas/DeepSeaMoveTake'
          drop: '#/components/schemas/DeepSeaMoveDrop'
          pass: '#/components/schemas/DeepSeaMovePass'
          start: '#/components/schemas/StarOfAfricaMoveStart'
          travel: '#/components/schemas/StarOfAfricaMoveTravel'
          go: '#/components/schemas/StarOfAfricaMoveGo'
          fly: '#/components/schemas/StarOfAfricaMoveFly'
          buy_token: '#/components/schemas/StarOfAfricaMoveBuyToken'
          try_token: '#/components/schemas/StarOfAfricaMoveTryToken'
          work: '#/components/schemas/StarOfAfricaMoveWork'
          rob: '#/components/schemas/StarOfAfricaMoveRob'
          end_turn: '#/components/schemas/SharedMoveEndTurn'
          card: '#/components/schemas/SunkenCityMoveCard'
          house: '#/components/schemas/SunkenCityMoveHouse'
          street: '#/components/schemas/SunkenCityMoveStreet'
          place: '#/components/schemas/SharedMovePlace'
          waste: '#/components/schemas/SunkenCityMoveWaste'
          step: '#/components/schemas/SunkenCityMoveStep'
          home: '#/components/schemas/SunkenCityMoveHome'
          token: '#/components/schemas/SunkenCityMoveToken'
          wake: '#/components/schemas/SunkenCityMoveWake'
          ghost: '#/components/schemas/SunkenCityMoveGhost'
          end: '#/components/schemas/SunkenCityMoveEnd'
          sail: '#/components/schemas/VigoMoveSail'
          dolphin: '#/components/schemas/VigoMoveDolphin'
          wave: '#/components/schemas/VigoMoveWave'
          pirate: '#/components/schemas/VigoMovePirate'
          add: '#/components/schemas/VigoMoveAdd'
          build: '#/components/schemas/VigoMoveBuild'
          discard: '#/components/schemas/VigoMoveDiscard'
    ReviewedPlayOn:
      description: What the expert does instead of resigning.
      type: object
      properties:
        type:
          type: string
          enum:
          - play_on
      required:
      - type
    ReviewedResign:
      description: The seat resigns or forfeits.
      type: object
      properties:
        type:
          type: string
          enum:
          - resign
      required:
      - type
    Seat:
      oneOf:
      - $ref: '#/components/schemas/SeatGuest'
      - $ref: '#/components/schemas/SeatAi'
      - $ref: '#/components/schemas/SeatOpen'
      - $ref: '#/components/schemas/SeatPlayer'
      discriminator:
        propertyName: kind
        mapping:
          guest: '#/components/schemas/SeatGuest'
          ai: '#/components/schemas/SeatAi'
          open: '#/components/schemas/SeatOpen'
          player: '#/components/schemas/SeatPlayer'
    SeatAi:
      description: Played by a worker.
      type: object
      properties:
        kind:
          type: string
          enum:
          - ai
        level:
          type: string
          enum:
          - random
          - casual
          - expert
        timeouts:
          type: integer
          minimum: 0
          description: How many of the seat's turns timed out and were played for it, if any.
          format: int64
        consecutive_timeouts:
          type: integer
          minimum: 0
          description: How many of its latest turns timed out, if any. The third resigns the seat.
          format: int64
        resigned:
          type: boolean
          description: Present, and true, once the seat has resigned.
        forfeited:
          type: boolean
          description: Beside `resigned`, if it never came or lost on time.
      required:
      - kind
      - level
    SeatAnalysis:
      description: 'What led to a seat''s result, in winning chance: `start` + `luck` + `play` = `result`.'
      type: object
      properties:
        start:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The seat's winning chance at `from_seq`.
        luck:
          type: number
          description: The gain from all random draws, each compared with its average outcome.
        play:
          type: number
          description: 'The remainder: every seat''s choices, and the estimate''s own error.'
        result:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 1 for a win, 0 for a loss, and a share for a tie.
        cost:
          type: number
          description: The total `cost` of the seat's moves in this match. It can be over 1.
        inherited_cost:
          type: number
          description: In a fork, the same for the moves made before it. Otherwise 0.
      required:
      - cost
      - inherited_cost
      - luck
      - play
      - result
      - start
    SeatGuest:
      description: Played by whoever holds its token.
      type: object
      properties:
        kind:
          type: string
          enum:
          - guest
        name:
          type: string
          description: If the guest gave one.
        reserved:
          type: boolean
          description: Present, and true, until they have joined.
        timeouts:
          type: integer
          minimum: 0
          description: How many of the seat's turns timed out and were played for it, if any.
          format: int64
        consecutive_timeouts:
          type: integer
          minimum: 0
          description: How many of its latest turns timed out, if any. The third resigns the seat.
          format: int64
        resigned:
          type: boolean
          description: Present, and true, once the seat has resigned.
        forfeited:
          type: boolean
          description: Beside `resigned`, if it never came or lost on time.
      required:
      - kind
    SeatOpen:
      description: Open to whoever joins first.
      type: object
      properties:
        kind:
          type: string
          enum:
          - open
        timeouts:
          type: integer
          minimum: 0
          description: How many of the seat's turns timed out and were played for it, if any.
          format: int64
        consecutive_timeouts:
          type: integer
          minimum: 0
          description: How many of its latest turns timed out, if any. The third resigns the seat.
          format: int64
        resigned:
          type: boolean
          description: Present, and true, once the seat has resigned.
        forfeited:
          type: boolean
          description: Beside `resigned`, if it never came or lost on time.
      required:
      - kind
    SeatPlayer:
      description: Played by a registered player.
      type: object
      properties:
        kind:
          type: string
          enum:
          - player
        name:
          type: string
        reserved:
          type: boolean
          description: Present, and true, until they have joined.
        timeouts:
          type: integer
          minimum: 0
          description: How many of the seat's turns timed out and were played for it, if any.
          format: int64
        consecutive_timeouts:
          type: integer
          minimum: 0
          description: How many of its latest turns timed out, if any. The third resigns the seat.
          format: int64
        resigned:
          type: boolean
          description: Present, and true, once the seat has resigned.
        forfeited:
          type: boolean
          description: Beside `resigned`, if it never came or lost on time.
      required:
      - kind
      - name
    SharedEventDieRolled:
      description: Several games have `die_rolled`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - die_rolled
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        die: {}
        purpose:
          type: string
          enum:
          - travel
          - escape
          - token
          - robbery
          - defence
          description: What the roll is for.
        face:
          type: integer
          minimum: 0
          maximum: 4
          description: What it shows.
      required:
      - die
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaEventDieRolled'
          - $ref: '#/components/schemas/SunkenCityEventDieRolled'
    SharedEventPlayersRanked:
      description: Several games have `players_ranked`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - players_ranked
        ranks:
          type: array
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - ranks
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaEventPlayersRanked'
          - $ref: '#/components/schemas/VigoEventPlayersRanked'
    SharedEventRoundStarted:
      description: Several games have `round_started`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - round_started
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
      required:
      - round
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaEventRoundStarted'
          - $ref: '#/components/schemas/VigoEventRoundStarted'
    SharedEventTurnEnded:
      description: Several games have `turn_ended`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_ended
        seat:
          type: integer
          format: int64
        automatic:
          type: boolean
          description: It ended by itself, with nothing left to choose.
      required:
      - seat
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/SunkenCityEventTurnEnded'
          - $ref: '#/components/schemas/VigoEventTurnEnded'
    SharedEventTurnStarted:
      description: Several games have `turn_started`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seat:
          type: integer
          format: int64
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
        phase:
          type: string
          enum:
          - place
          - sail
          description: '`place` during set-up.'
      required:
      - seat
      - type
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/DeepSeaEventTurnStarted'
          - $ref: '#/components/schemas/StarOfAfricaEventTurnStarted'
          - $ref: '#/components/schemas/SunkenCityEventTurnStarted'
          - $ref: '#/components/schemas/VigoEventTurnStarted'
    SharedMoveEndTurn:
      description: Several games have `end_turn`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - end_turn
      required:
      - type
      additionalProperties: false
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaMoveEndTurn'
          - $ref: '#/components/schemas/VigoMoveEndTurn'
    SharedMovePlace:
      description: Several games have `place`. This has the fields of each.
      type: object
      properties:
        type:
          type: string
          enum:
          - place
        x:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          format: int64
        y:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          format: int64
      required:
      - type
      - x
      - y
      additionalProperties: false
      dependentSchemas:
        type:
          anyOf:
          - $ref: '#/components/schemas/SunkenCityMovePlace'
          - $ref: '#/components/schemas/VigoMovePlace'
    SocketPush:
      oneOf:
      - $ref: '#/components/schemas/SocketPushMatch'
      - $ref: '#/components/schemas/SocketPushInvitation'
      - $ref: '#/components/schemas/SocketPushProblem'
      discriminator:
        propertyName: push
        mapping:
          match: '#/components/schemas/SocketPushMatch'
          invitation: '#/components/schemas/SocketPushInvitation'
          problem: '#/components/schemas/SocketPushProblem'
    SocketPushInvitation:
      description: A match that keeps a seat for you.
      type: object
      properties:
        push:
          type: string
          enum:
          - invitation
        match:
          $ref: '#/components/schemas/Match'
      required:
      - match
      - push
    SocketPushMatch:
      description: A followed match as it is now.
      type: object
      properties:
        push:
          type: string
          enum:
          - match
        match:
          $ref: '#/components/schemas/Match'
        entries:
          type: array
          description: Those since the last push. Left out with `only`.
          items:
            $ref: '#/components/schemas/Entry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
        more:
          type: boolean
          description: True if `entries` stop short of the match. The rest follow.
      required:
      - match
      - push
    SocketPushProblem:
      description: A follow has ended early, as when its match was deleted or its key was replaced.
      type: object
      properties:
        push:
          type: string
          enum:
          - problem
        following:
          type:
          - string
          - 'null'
          description: The match's id, or null for all of `follow_mine`.
        problem:
          $ref: '#/components/schemas/Problem'
      required:
      - following
      - problem
      - push
    SocketReply:
      description: The answer to one request. Replies come in the order of their requests.
      type: object
      properties:
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        status:
          type: integer
          minimum: 0
          description: 200, or the problem's status.
          format: int64
        problem:
          $ref: '#/components/schemas/Problem'
        player:
          type: string
          description: '`authenticate`: your name.'
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: '`follow`: the seat of your credentials, if any.'
          format: int64
        live:
          type: array
          description: '`follow_mine`: the ids of the matches that you are seated in.'
          items:
            type: string
        invitations:
          type: array
          description: '`follow_mine`: the ids of those that keep you a seat.'
          items:
            type: string
        seq:
          type: integer
          minimum: 0
          description: '`move`: the `seq` of your entry.'
          format: int64
        hash:
          type: string
          description: '`move`: the hash of your entry.'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        ticket:
          description: '`enqueue`: your ticket.'
          $ref: '#/components/schemas/Ticket'
      required:
      - id
      - status
    SocketRequest:
      oneOf:
      - $ref: '#/components/schemas/SocketRequestAuthenticate'
      - $ref: '#/components/schemas/SocketRequestFollow'
      - $ref: '#/components/schemas/SocketRequestFollowMine'
      - $ref: '#/components/schemas/SocketRequestUnfollow'
      - $ref: '#/components/schemas/SocketRequestUnfollowMine'
      - $ref: '#/components/schemas/SocketRequestMove'
      - $ref: '#/components/schemas/SocketRequestReceipt'
      - $ref: '#/components/schemas/SocketRequestEnqueue'
      discriminator:
        propertyName: op
        mapping:
          authenticate: '#/components/schemas/SocketRequestAuthenticate'
          follow: '#/components/schemas/SocketRequestFollow'
          follow_mine: '#/components/schemas/SocketRequestFollowMine'
          unfollow: '#/components/schemas/SocketRequestUnfollow'
          unfollow_mine: '#/components/schemas/SocketRequestUnfollowMine'
          move: '#/components/schemas/SocketRequestMove'
          receipt: '#/components/schemas/SocketRequestReceipt'
          enqueue: '#/components/schemas/SocketRequestEnqueue'
    SocketRequestAuthenticate:
      description: Makes later requests a player's, as `Authorization` on the upgrade does.
      type: object
      properties:
        op:
          type: string
          enum:
          - authenticate
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        key:
          type: string
          description: A player's key.
      required:
      - key
      - op
      additionalProperties: false
    SocketRequestEnqueue:
      description: Asks for a rated match, as `POST /v1/queue` does.
      type: object
      properties:
        op:
          type: string
          enum:
          - enqueue
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        game:
          type: string
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: A version of the game's rules. The newest if left out.
          format: int64
        seats:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of seats, from the game's `min_seats` to its `max_seats`.
          format: int64
        ticket:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{1,256}$
          description: A name that you choose. Sending the same name again is a safe retry.
        fill_after:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 86400
          description: The seconds after which AIs take the empty seats. Never if left out.
        fill_level:
          type:
          - string
          - 'null'
          enum:
          - random
          - casual
          - expert
          - null
          description: The level of those AIs. `casual` if left out.
      required:
      - game
      - op
      - seats
      additionalProperties: false
    SocketRequestFollow:
      description: Pushes a match now and after each append, until it is over.
      type: object
      properties:
        op:
          type: string
          enum:
          - follow
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        match:
          type: string
          description: The match's id.
        token:
          type:
          - string
          - 'null'
          description: A seat's token or a key, in place of the socket's.
        after:
          type:
          - integer
          - 'null'
          minimum: -1
          maximum: 9007199254740991
          description: Push the entries past this one. By default, only new ones.
          format: int64
        only:
          type:
          - string
          - 'null'
          enum:
          - turns
          - null
          description: Push only at your seat's turns and the end, without entries.
        text:
          type:
          - boolean
          - 'null'
          description: Adds `labels` to each match, and `texts` beside `entries`.
      required:
      - match
      - op
      additionalProperties: false
    SocketRequestFollowMine:
      description: Pushes the turns, ends and invitations of all your matches, future ones too.
      type: object
      properties:
        op:
          type: string
          enum:
          - follow_mine
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        text:
          type:
          - boolean
          - 'null'
          description: Adds `labels` to each match, and `texts` beside `entries`.
      required:
      - op
      additionalProperties: false
    SocketRequestId:
      description: Of the client's choosing.
      oneOf:
      - type: string
        maxLength: 256
      - type: number
        minimum: -9007199254740991.0
        maximum: 9007199254740991.0
    SocketRequestMove:
      description: Makes a move, as an item of `POST /v1/moves` does.
      type: object
      properties:
        op:
          type: string
          enum:
          - move
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        match:
          type: string
          description: The match's id.
        token:
          type:
          - string
          - 'null'
          description: A seat's token or a key, in place of the request's credentials.
        move:
          $ref: '#/components/schemas/Move'
        seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The `seq` of the match that the move was chosen from. It makes a retry safe.
          format: int64
        nonce:
          type:
          - string
          - 'null'
          pattern: ^[ -~]{0,64}$
          description: Mixed into the random draws of this entry and later ones, so that the server cannot have chosen its secret to get particular draws.
        receipt:
          type:
          - boolean
          - 'null'
          description: Adds a `receipt` for the move's entry.
      required:
      - match
      - move
      - op
      additionalProperties: false
    SocketRequestReceipt:
      description: Signs an entry, as `GET /v1/matches/{id}/receipt` does.
      type: object
      properties:
        op:
          type: string
          enum:
          - receipt
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        match:
          type: string
          description: The match's id.
        at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The entry to sign. The default is the last.
          format: int64
      required:
      - match
      - op
      additionalProperties: false
    SocketRequestUnfollow:
      description: Ends a `follow`, if there is one.
      type: object
      properties:
        op:
          type: string
          enum:
          - unfollow
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
        match:
          type: string
          description: The match's id.
      required:
      - match
      - op
      additionalProperties: false
    SocketRequestUnfollowMine:
      description: Ends `follow_mine`, which pauses your tickets as closing does.
      type: object
      properties:
        op:
          type: string
          enum:
          - unfollow_mine
        id:
          anyOf:
          - $ref: '#/components/schemas/SocketRequestId'
          - type: 'null'
      required:
      - op
      additionalProperties: false
    Standing:
      description: Ties are broken by `buchholz`, `sonneborn_berger`, `wins`, and then fewer `forfeits`.
      type: object
      properties:
        rank:
          type: integer
          minimum: 1
          description: 1 is best, and entrants who tie in everything share a rank.
          format: int64
        name:
          type: string
        points:
          type: number
          description: For each match, the share of the rivals that they beat, a tie counting half.
        matches:
          type: integer
          minimum: 0
          description: Those with a result, forfeits included.
          format: int64
        wins:
          type: integer
          minimum: 0
          description: First places, shared ones included.
          format: int64
        forfeits:
          type: integer
          minimum: 0
          description: The matches that they declined, missed or lost on time.
          format: int64
        byes:
          type: integer
          minimum: 0
          description: The rounds of a Swiss in which they had no table.
          format: int64
        buchholz:
          type: number
          description: For each match, the mean of their rivals' points.
        sonneborn_berger:
          type: number
          description: The same, but a tied rival counts half, and a better one not at all.
        withdrawn:
          type: boolean
          description: Whether they left after the start.
      required:
      - buchholz
      - byes
      - forfeits
      - matches
      - name
      - points
      - rank
      - sonneborn_berger
      - wins
      - withdrawn
    Standings:
      description: The standings so far, best first.
      type: object
      properties:
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        seq:
          type: integer
          minimum: 0
          description: The last entry of its log that they count.
          format: int64
        hash:
          type: string
          description: That entry's hash.
      required:
      - hash
      - seq
      - standings
    StarOfAfricaChangedMatch:
      description: The match and its new entries.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        state:
          $ref: '#/components/schemas/StarOfAfricaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/StarOfAfricaMove'
        entries:
          type: array
          description: From your own entry to the last.
          items:
            $ref: '#/components/schemas/StarOfAfricaEntry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
      required:
      - created_at
      - created_by
      - deadline
      - entries
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    StarOfAfricaCommand:
      description: A move, or a command to the match.
      oneOf:
      - $ref: '#/components/schemas/StarOfAfricaMatchCommandCreate'
      - $ref: '#/components/schemas/StarOfAfricaMatchCommandFork'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandAbort'
      - $ref: '#/components/schemas/MatchCommandScore'
      - $ref: '#/components/schemas/MatchCommandReseed'
      - $ref: '#/components/schemas/StarOfAfricaMoveStart'
      - $ref: '#/components/schemas/StarOfAfricaMoveTravel'
      - $ref: '#/components/schemas/StarOfAfricaMoveGo'
      - $ref: '#/components/schemas/StarOfAfricaMoveFly'
      - $ref: '#/components/schemas/StarOfAfricaMoveBuyToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveTryToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveWork'
      - $ref: '#/components/schemas/StarOfAfricaMoveRob'
      - $ref: '#/components/schemas/StarOfAfricaMoveEndTurn'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/StarOfAfricaMatchCommandCreate'
          fork: '#/components/schemas/StarOfAfricaMatchCommandFork'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          abort: '#/components/schemas/MatchCommandAbort'
          score: '#/components/schemas/MatchCommandScore'
          reseed: '#/components/schemas/MatchCommandReseed'
          start: '#/components/schemas/StarOfAfricaMoveStart'
          travel: '#/components/schemas/StarOfAfricaMoveTravel'
          go: '#/components/schemas/StarOfAfricaMoveGo'
          fly: '#/components/schemas/StarOfAfricaMoveFly'
          buy_token: '#/components/schemas/StarOfAfricaMoveBuyToken'
          try_token: '#/components/schemas/StarOfAfricaMoveTryToken'
          work: '#/components/schemas/StarOfAfricaMoveWork'
          rob: '#/components/schemas/StarOfAfricaMoveRob'
          end_turn: '#/components/schemas/StarOfAfricaMoveEndTurn'
    StarOfAfricaCreatedMatch:
      description: The new match and its tokens, which are never shown again.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        tokens:
          type: array
          description: 'By seat: a token for each guest, else null.'
          items:
            type:
            - string
            - 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        state:
          $ref: '#/components/schemas/StarOfAfricaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/StarOfAfricaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tokens
      - tournament
      - turn
      - turn_seconds
    StarOfAfricaEntry:
      description: One accepted command, with its draws and events.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: Counts from 0 without gaps.
          format: int64
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that acts.
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
          - server
        command:
          $ref: '#/components/schemas/StarOfAfricaCommand'
        nonce:
          type: string
          description: The latest nonce that any player sent with a move.
        draws:
          type: array
          description: 'Each is [k, value]: a number from 0 to k - 1.'
          items:
            type: array
            items:
              type: integer
              minimum: 0
              format: int64
        events:
          type: array
          items:
            $ref: '#/components/schemas/StarOfAfricaEvent'
        deadline:
          type: integer
          minimum: 0
          description: 'In an entry by the clock: the deadline that it enforces.'
          format: int64
        prev:
          type: string
          description: The hash of the entry before; 64 zeros in entry 0.
        hash:
          type: string
          description: The SHA-256 of this entry without `hash`, in RFC 8785 form.
      required:
      - at
      - by
      - command
      - draws
      - events
      - hash
      - nonce
      - prev
      - seat
      - seq
    StarOfAfricaEvent:
      description: A fact about the match or in its game.
      oneOf:
      - $ref: '#/components/schemas/StarOfAfricaMatchEventMatchCreated'
      - $ref: '#/components/schemas/StarOfAfricaMatchEventMatchForked'
      - $ref: '#/components/schemas/MatchEventMatchReseeded'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventSeatDeclined'
      - $ref: '#/components/schemas/MatchEventTurnTimedOut'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      - $ref: '#/components/schemas/StarOfAfricaEventHomeChosen'
      - $ref: '#/components/schemas/StarOfAfricaEventFirstPlayerDrawn'
      - $ref: '#/components/schemas/StarOfAfricaEventRoundStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventTurnStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventTurnMissed'
      - $ref: '#/components/schemas/StarOfAfricaEventDieRolled'
      - $ref: '#/components/schemas/StarOfAfricaEventVoyageStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventVoyageEnded'
      - $ref: '#/components/schemas/StarOfAfricaEventTravelStarted'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerMoved'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerFlew'
      - $ref: '#/components/schemas/StarOfAfricaEventTicketEarned'
      - $ref: '#/components/schemas/StarOfAfricaEventTicketLapsed'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerTrapped'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerEscaped'
      - $ref: '#/components/schemas/StarOfAfricaEventEscapeFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventPrizePaid'
      - $ref: '#/components/schemas/StarOfAfricaEventVisaIssued'
      - $ref: '#/components/schemas/StarOfAfricaEventTokenBought'
      - $ref: '#/components/schemas/StarOfAfricaEventTryFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventTokenTurned'
      - $ref: '#/components/schemas/StarOfAfricaEventGemSold'
      - $ref: '#/components/schemas/StarOfAfricaEventMoneyLost'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayerDetained'
      - $ref: '#/components/schemas/StarOfAfricaEventRobberyTried'
      - $ref: '#/components/schemas/StarOfAfricaEventRobberyFailed'
      - $ref: '#/components/schemas/StarOfAfricaEventMoneyStolen'
      - $ref: '#/components/schemas/StarOfAfricaEventDiamondStolen'
      - $ref: '#/components/schemas/StarOfAfricaEventActionDeclined'
      - $ref: '#/components/schemas/StarOfAfricaEventRaceWon'
      - $ref: '#/components/schemas/StarOfAfricaEventRoundLimitReached'
      - $ref: '#/components/schemas/StarOfAfricaEventPlayersRanked'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/StarOfAfricaMatchEventMatchCreated'
          match_forked: '#/components/schemas/StarOfAfricaMatchEventMatchForked'
          match_reseeded: '#/components/schemas/MatchEventMatchReseeded'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          seat_declined: '#/components/schemas/MatchEventSeatDeclined'
          turn_timed_out: '#/components/schemas/MatchEventTurnTimedOut'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
          home_chosen: '#/components/schemas/StarOfAfricaEventHomeChosen'
          first_player_drawn: '#/components/schemas/StarOfAfricaEventFirstPlayerDrawn'
          round_started: '#/components/schemas/StarOfAfricaEventRoundStarted'
          turn_started: '#/components/schemas/StarOfAfricaEventTurnStarted'
          turn_missed: '#/components/schemas/StarOfAfricaEventTurnMissed'
          die_rolled: '#/components/schemas/StarOfAfricaEventDieRolled'
          voyage_started: '#/components/schemas/StarOfAfricaEventVoyageStarted'
          voyage_ended: '#/components/schemas/StarOfAfricaEventVoyageEnded'
          travel_started: '#/components/schemas/StarOfAfricaEventTravelStarted'
          player_moved: '#/components/schemas/StarOfAfricaEventPlayerMoved'
          player_flew: '#/components/schemas/StarOfAfricaEventPlayerFlew'
          ticket_earned: '#/components/schemas/StarOfAfricaEventTicketEarned'
          ticket_lapsed: '#/components/schemas/StarOfAfricaEventTicketLapsed'
          player_trapped: '#/components/schemas/StarOfAfricaEventPlayerTrapped'
          player_escaped: '#/components/schemas/StarOfAfricaEventPlayerEscaped'
          escape_failed: '#/components/schemas/StarOfAfricaEventEscapeFailed'
          prize_paid: '#/components/schemas/StarOfAfricaEventPrizePaid'
          visa_issued: '#/components/schemas/StarOfAfricaEventVisaIssued'
          token_bought: '#/components/schemas/StarOfAfricaEventTokenBought'
          try_failed: '#/components/schemas/StarOfAfricaEventTryFailed'
          token_turned: '#/components/schemas/StarOfAfricaEventTokenTurned'
          gem_sold: '#/components/schemas/StarOfAfricaEventGemSold'
          money_lost: '#/components/schemas/StarOfAfricaEventMoneyLost'
          player_detained: '#/components/schemas/StarOfAfricaEventPlayerDetained'
          robbery_tried: '#/components/schemas/StarOfAfricaEventRobberyTried'
          robbery_failed: '#/components/schemas/StarOfAfricaEventRobberyFailed'
          money_stolen: '#/components/schemas/StarOfAfricaEventMoneyStolen'
          diamond_stolen: '#/components/schemas/StarOfAfricaEventDiamondStolen'
          action_declined: '#/components/schemas/StarOfAfricaEventActionDeclined'
          race_won: '#/components/schemas/StarOfAfricaEventRaceWon'
          round_limit_reached: '#/components/schemas/StarOfAfricaEventRoundLimitReached'
          players_ranked: '#/components/schemas/StarOfAfricaEventPlayersRanked'
    StarOfAfricaEventActionDeclined:
      description: After arriving, a player declines a token or a robbery.
      type: object
      properties:
        type:
          type: string
          enum:
          - action_declined
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
      required:
      - seat
      - type
    StarOfAfricaEventDiamondStolen:
      description: A robbery of the diamond succeeds.
      type: object
      properties:
        type:
          type: string
          enum:
          - diamond_stolen
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        victim:
          type: integer
          minimum: 0
          description: The victim's seat.
          format: int64
      required:
      - seat
      - type
      - victim
    StarOfAfricaEventDieRolled:
      description: A player rolls the die.
      type: object
      properties:
        type:
          type: string
          enum:
          - die_rolled
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        die:
          type: integer
          minimum: 1
          maximum: 6
          description: What it shows.
        purpose:
          type: string
          enum:
          - travel
          - escape
          - token
          - robbery
          - defence
          description: What the roll is for.
      required:
      - die
      - purpose
      - seat
      - type
    StarOfAfricaEventEscapeFailed:
      description: A trapped player stays trapped.
      type: object
      properties:
        type:
          type: string
          enum:
          - escape_failed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        hazard:
          type: string
          enum:
          - pirates
          - bedouins
          description: Who holds the dot.
      required:
      - hazard
      - seat
      - type
    StarOfAfricaEventFirstPlayerDrawn:
      description: This player will open every round.
      type: object
      properties:
        type:
          type: string
          enum:
          - first_player_drawn
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
      required:
      - seat
      - type
    StarOfAfricaEventGemSold:
      description: A player is paid for the gem they turned.
      type: object
      properties:
        type:
          type: string
          enum:
          - gem_sold
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        token:
          type: string
          enum:
          - ruby
          - emerald
          - topaz
          description: The gem.
        amount:
          type: integer
          minimum: 0
          description: The money received.
          format: int64
        doubled:
          type: boolean
          description: Whether `amount` is the Gold Coast's double price.
      required:
      - amount
      - doubled
      - seat
      - token
      - type
    StarOfAfricaEventHomeChosen:
      description: A player picks a home to start in.
      type: object
      properties:
        type:
          type: string
          enum:
          - home_chosen
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventMoneyLost:
      description: A robber token sends a player's money to the bank.
      type: object
      properties:
        type:
          type: string
          enum:
          - money_lost
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        amount:
          type: integer
          minimum: 0
          description: All they had.
          format: int64
      required:
      - amount
      - seat
      - type
    StarOfAfricaEventMoneyStolen:
      description: A robbery of money succeeds.
      type: object
      properties:
        type:
          type: string
          enum:
          - money_stolen
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        victim:
          type: integer
          minimum: 0
          description: The victim's seat.
          format: int64
        amount:
          type: integer
          minimum: 0
          description: The money taken.
          format: int64
      required:
      - amount
      - seat
      - type
      - victim
    StarOfAfricaEventPlayerDetained:
      description: A blank on the Slave Coast will cost the next turn.
      type: object
      properties:
        type:
          type: string
          enum:
          - player_detained
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventPlayerEscaped:
      description: A trapped player gets free.
      type: object
      properties:
        type:
          type: string
          enum:
          - player_escaped
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        hazard:
          type: string
          enum:
          - pirates
          - bedouins
          description: Who holds the dot.
      required:
      - hazard
      - seat
      - type
    StarOfAfricaEventPlayerFlew:
      description: A player flies.
      type: object
      properties:
        type:
          type: string
          enum:
          - player_flew
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        origin:
          type: string
          maxLength: 64
          description: The place left.
        to:
          type: string
          maxLength: 64
          description: The place reached.
        price:
          type: integer
          minimum: 0
          description: The money paid.
          format: int64
      required:
      - origin
      - price
      - seat
      - to
      - type
    StarOfAfricaEventPlayerMoved:
      description: A player moves by land or sea.
      type: object
      properties:
        type:
          type: string
          enum:
          - player_moved
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        by:
          type: string
          enum:
          - land
          - sea
          description: The way of travel.
        origin:
          type: string
          maxLength: 64
          description: The spot left.
        to:
          type: string
          maxLength: 64
          description: The spot reached.
        path:
          type: array
          description: Every spot entered, in order, ending with `to`.
          items:
            type: string
            maxLength: 64
      required:
      - by
      - origin
      - path
      - seat
      - to
      - type
    StarOfAfricaEventPlayerTrapped:
      description: A player ends a move on a hazard.
      type: object
      properties:
        type:
          type: string
          enum:
          - player_trapped
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        spot:
          type: string
          maxLength: 64
          description: The dot.
        hazard:
          type: string
          enum:
          - pirates
          - bedouins
          description: Who holds the dot.
      required:
      - hazard
      - seat
      - spot
      - type
    StarOfAfricaEventPlayersRanked:
      description: The game is over.
      type: object
      properties:
        type:
          type: string
          enum:
          - players_ranked
        ranks:
          type: array
          description: By seat, 1 best, once the match is scored.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - ranks
      - type
    StarOfAfricaEventPrizePaid:
      description: The first player to reach Cape Town is paid.
      type: object
      properties:
        type:
          type: string
          enum:
          - prize_paid
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
        amount:
          type: integer
          minimum: 0
          description: The prize.
          format: int64
      required:
      - amount
      - place
      - seat
      - type
    StarOfAfricaEventRaceWon:
      description: A player is home and wins. Scoring is due.
      type: object
      properties:
        type:
          type: string
          enum:
          - race_won
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
        diamond:
          type: boolean
          description: Whether they hold the diamond.
        visa:
          type: boolean
          description: Whether they hold a visa.
      required:
      - diamond
      - place
      - seat
      - type
      - visa
    StarOfAfricaEventRobberyFailed:
      description: The robber's die is not the higher.
      type: object
      properties:
        type:
          type: string
          enum:
          - robbery_failed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        victim:
          type: integer
          minimum: 0
          description: The victim's seat.
          format: int64
      required:
      - seat
      - type
      - victim
    StarOfAfricaEventRobberyTried:
      description: A player attacks another.
      type: object
      properties:
        type:
          type: string
          enum:
          - robbery_tried
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        victim:
          type: integer
          minimum: 0
          description: The victim's seat.
          format: int64
        take:
          type: string
          enum:
          - diamond
          - money
          description: The loot.
      required:
      - seat
      - take
      - type
      - victim
    StarOfAfricaEventRoundLimitReached:
      description: The last round is over. Scoring is due.
      type: object
      properties:
        type:
          type: string
          enum:
          - round_limit_reached
        rounds:
          type: integer
          minimum: 0
          description: How many were played.
          format: int64
      required:
      - rounds
      - type
    StarOfAfricaEventRoundStarted:
      description: A round begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - round_started
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
      required:
      - round
      - type
    StarOfAfricaEventTicketEarned:
      description: A player works, and gets a ticket for a voyage from here.
      type: object
      properties:
        type:
          type: string
          enum:
          - ticket_earned
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventTicketLapsed:
      description: A player leaves by land or air, and loses their ticket.
      type: object
      properties:
        type:
          type: string
          enum:
          - ticket_lapsed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventTokenBought:
      description: A player pays to turn a token.
      type: object
      properties:
        type:
          type: string
          enum:
          - token_bought
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
        price:
          type: integer
          minimum: 0
          description: The money paid.
          format: int64
      required:
      - place
      - price
      - seat
      - type
    StarOfAfricaEventTokenTurned:
      description: A token is revealed and leaves the board.
      type: object
      properties:
        type:
          type: string
          enum:
          - token_turned
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
        token:
          type: string
          enum:
          - diamond
          - ruby
          - emerald
          - topaz
          - robber
          - visa
          - blank
          description: What it is.
        kept:
          type: boolean
          description: Whether the player now holds it. If not, it is in the bank.
      required:
      - kept
      - place
      - seat
      - token
      - type
    StarOfAfricaEventTravelStarted:
      description: A player must now choose where to go.
      type: object
      properties:
        type:
          type: string
          enum:
          - travel_started
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        by:
          type: string
          enum:
          - land
          - sea
          description: The way of travel.
        steps:
          type: integer
          minimum: 1
          maximum: 6
          description: The length of the move, unless it stops on a place.
      required:
      - by
      - seat
      - steps
      - type
    StarOfAfricaEventTryFailed:
      description: A player's roll is too low to turn the token.
      type: object
      properties:
        type:
          type: string
          enum:
          - try_failed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventTurnMissed:
      description: The turn of a detained player passes with no move.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_missed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
      required:
      - seat
      - type
    StarOfAfricaEventTurnStarted:
      description: A player's turn begins, or their turn to choose a home.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
      required:
      - seat
      - type
    StarOfAfricaEventVisaIssued:
      description: With robbing, Cape Town hands out a visa from the bank.
      type: object
      properties:
        type:
          type: string
          enum:
          - visa_issued
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventVoyageEnded:
      description: A player's boat reaches a place.
      type: object
      properties:
        type:
          type: string
          enum:
          - voyage_ended
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
      required:
      - place
      - seat
      - type
    StarOfAfricaEventVoyageStarted:
      description: A player boards a boat.
      type: object
      properties:
        type:
          type: string
          enum:
          - voyage_started
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        place:
          type: string
          maxLength: 64
          description: Where the player is.
        fare:
          type: string
          enum:
          - money
          - ticket
          - free
          description: How it is paid for. A ticket is used up.
        price:
          type: integer
          minimum: 0
          description: The money paid.
          format: int64
        pace:
          type: string
          enum:
          - rolled
          - slow
          description: 'How the boat moves: by the die, or 2 steps a turn.'
      required:
      - fare
      - pace
      - place
      - price
      - seat
      - type
    StarOfAfricaJoinedMatch:
      description: The match and your seat in it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        seat:
          type: integer
          minimum: 0
          format: int64
        token:
          type:
          - string
          - 'null'
          description: 'Send it as `Authorization: Bearer`. Null if you were seated earlier without one.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        state:
          $ref: '#/components/schemas/StarOfAfricaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/StarOfAfricaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seat
      - seats
      - seeded
      - seq
      - state
      - status
      - token
      - tournament
      - turn
      - turn_seconds
    StarOfAfricaMatch:
      description: A match, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        state:
          $ref: '#/components/schemas/StarOfAfricaState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/StarOfAfricaMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    StarOfAfricaMatchCommandCreate:
      description: Sets the match up.
      type: object
      properties:
        type:
          type: string
          enum:
          - create
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    StarOfAfricaMatchCommandFork:
      description: Plays on as a new match.
      type: object
      properties:
        type:
          type: string
          enum:
          - fork
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    StarOfAfricaMatchEventMatchCreated:
      description: The first event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_created
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    StarOfAfricaMatchEventMatchForked:
      description: A fork's first event after those copied from its parent.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_forked
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    StarOfAfricaMove:
      oneOf:
      - $ref: '#/components/schemas/StarOfAfricaMoveStart'
      - $ref: '#/components/schemas/StarOfAfricaMoveTravel'
      - $ref: '#/components/schemas/StarOfAfricaMoveGo'
      - $ref: '#/components/schemas/StarOfAfricaMoveFly'
      - $ref: '#/components/schemas/StarOfAfricaMoveBuyToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveTryToken'
      - $ref: '#/components/schemas/StarOfAfricaMoveWork'
      - $ref: '#/components/schemas/StarOfAfricaMoveRob'
      - $ref: '#/components/schemas/StarOfAfricaMoveEndTurn'
      discriminator:
        propertyName: type
        mapping:
          start: '#/components/schemas/StarOfAfricaMoveStart'
          travel: '#/components/schemas/StarOfAfricaMoveTravel'
          go: '#/components/schemas/StarOfAfricaMoveGo'
          fly: '#/components/schemas/StarOfAfricaMoveFly'
          buy_token: '#/components/schemas/StarOfAfricaMoveBuyToken'
          try_token: '#/components/schemas/StarOfAfricaMoveTryToken'
          work: '#/components/schemas/StarOfAfricaMoveWork'
          rob: '#/components/schemas/StarOfAfricaMoveRob'
          end_turn: '#/components/schemas/StarOfAfricaMoveEndTurn'
    StarOfAfricaMoveBuyToken:
      description: Turn the token here, for 1000.
      type: object
      properties:
        type:
          type: string
          enum:
          - buy_token
      required:
      - type
      additionalProperties: false
    StarOfAfricaMoveEndTurn:
      description: After arriving, decline the token or a robbery.
      type: object
      properties:
        type:
          type: string
          enum:
          - end_turn
      required:
      - type
      additionalProperties: false
    StarOfAfricaMoveFly:
      description: Fly along one air route, for 3000.
      type: object
      properties:
        type:
          type: string
          enum:
          - fly
        to:
          type: string
          maxLength: 64
          description: The other end.
      required:
      - to
      - type
      additionalProperties: false
    StarOfAfricaMoveGo:
      description: Choose where the move ends.
      type: object
      properties:
        type:
          type: string
          enum:
          - go
        to:
          type: string
          maxLength: 64
          description: A place, junction or dot.
      required:
      - to
      - type
      additionalProperties: false
    StarOfAfricaMoveRob:
      description: Try to rob a player on your spot.
      type: object
      properties:
        type:
          type: string
          enum:
          - rob
        seat:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The victim's seat.
          format: int64
        take:
          type: string
          enum:
          - diamond
          - money
          description: The loot.
      required:
      - seat
      - take
      - type
      additionalProperties: false
    StarOfAfricaMoveStart:
      description: Choose a home to start in.
      type: object
      properties:
        type:
          type: string
          enum:
          - start
        place:
          type: string
          maxLength: 64
          description: '`cairo` or `tangier`.'
      required:
      - place
      - type
      additionalProperties: false
    StarOfAfricaMoveTravel:
      description: Declare the way of travel, pay any fare, and roll.
      type: object
      properties:
        type:
          type: string
          enum:
          - travel
        by:
          type: string
          enum:
          - land
          - sea
          description: The way of travel.
      required:
      - by
      - type
      additionalProperties: false
    StarOfAfricaMoveTryToken:
      description: 'Roll for the token here: 4, 5 or 6 turns it.'
      type: object
      properties:
        type:
          type: string
          enum:
          - try_token
      required:
      - type
      additionalProperties: false
    StarOfAfricaMoveWork:
      description: Spend the turn earning a boat ticket.
      type: object
      properties:
        type:
          type: string
          enum:
          - work
      required:
      - type
      additionalProperties: false
    StarOfAfricaNewMatch:
      description: The terms of a match.
      type: object
      properties:
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        seats:
          type: array
          description: In order of play.
          minItems: 2
          maxItems: 5
          items:
            $ref: '#/components/schemas/NewSeat'
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaOptions'
          - type: 'null'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. No clock if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: A late turn is played by that AI level, or loses the match. `casual` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The match is aborted unless its seats are taken in this time.
        seed:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The same seed, moves and nonces give the same match. Whoever knows it can choose the dice, so it takes guest and AI seats only.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether `GET /v1/matches` shows it. True if left out.
      required:
      - game
      - seats
      additionalProperties: false
    StarOfAfricaNewTournament:
      description: The terms of a tournament.
      type: object
      properties:
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaOptions'
          - type: 'null'
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: The seats at each table. `2` if left out.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type:
          - array
          - 'null'
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. `60` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it. `60` if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: What happens to a late turn. `forfeit` if left out.
        max_concurrent:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once. `1` if left out.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether the lists and the feed show it and its matches. `true` if left out. It is false instead if `players` has a name that nobody has registered yet.
      required:
      - format
      - game
      - name
      additionalProperties: false
    StarOfAfricaOptions:
      description: House rules for Star of Africa. `work_passage` and `free_sailing` cannot both be off.
      type: object
      properties:
        work_passage:
          type:
          - boolean
          - 'null'
          description: A broke player on an island may spend a turn working for a boat ticket. `true` if left out.
          x-default: true
        free_sailing:
          type:
          - boolean
          - 'null'
          description: A broke player in any port may sail for free, at 2 steps a turn. `true` if left out.
          x-default: true
        robbing:
          type:
          - boolean
          - 'null'
          description: Players may rob each other, and winning takes both the diamond and a visa. `false` if left out.
          x-default: false
        max_rounds:
          type:
          - integer
          - 'null'
          minimum: 20
          maximum: 1000
          description: The match stops after this many rounds. `300` if left out.
          x-default: 300
      additionalProperties: false
    StarOfAfricaOptionsInForce:
      description: House rules for Star of Africa. `work_passage` and `free_sailing` cannot both be off.
      type: object
      properties:
        work_passage:
          type: boolean
          description: A broke player on an island may spend a turn working for a boat ticket.
        free_sailing:
          type: boolean
          description: A broke player in any port may sail for free, at 2 steps a turn.
        robbing:
          type: boolean
          description: Players may rob each other, and winning takes both the diamond and a visa.
        max_rounds:
          type: integer
          minimum: 20
          maximum: 1000
          description: The match stops after this many rounds.
      required:
      - free_sailing
      - max_rounds
      - robbing
      - work_passage
    StarOfAfricaPlayer:
      description: One seat's traveller.
      type: object
      properties:
        spot:
          type:
          - string
          - 'null'
          maxLength: 64
          description: A place, junction or dot; null until a home is chosen.
        money:
          type: integer
          minimum: 0
          description: Whole thousands. A player with 0 is broke.
          format: int64
        diamond:
          type: boolean
          description: Holds the diamond.
        visa:
          type: boolean
          description: Holds a visa.
        ticket:
          type: boolean
          description: Holds a ticket for a voyage from this place.
        voyage:
          type:
          - string
          - 'null'
          enum:
          - rolled
          - slow
          - null
          description: The pace of the voyage under way; null ashore.
        trapped:
          type: boolean
          description: Held by pirates or bedouins.
        misses_turn:
          type: boolean
          description: Will miss their next turn.
      required:
      - diamond
      - misses_turn
      - money
      - spot
      - ticket
      - trapped
      - visa
      - voyage
    StarOfAfricaState:
      description: A position in Star of Africa.
      type: object
      properties:
        round:
          type: integer
          minimum: 0
          description: From 1; 0 while homes are chosen.
          format: int64
        first_player:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that opens every round, once drawn.
          format: int64
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move; null once play is over.
          format: int64
        phase:
          type: string
          enum:
          - setup
          - action
          - go
          - arrival
          - over
          description: What the seat to move must decide.
        travel:
          description: In the `go` phase, else null.
          anyOf:
          - $ref: '#/components/schemas/StarOfAfricaTravel'
          - type: 'null'
        robbery_tried:
          type: boolean
          description: Whether this turn's one robbery is spent.
        players:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/StarOfAfricaPlayer'
        face_down:
          type: array
          description: The places that still have a token.
          items:
            type: string
            maxLength: 64
        unturned:
          description: What the face-down tokens are between them.
          $ref: '#/components/schemas/StarOfAfricaTokens'
        bank:
          description: The turned tokens that nobody holds.
          $ref: '#/components/schemas/StarOfAfricaTokens'
        diamond_found:
          type: boolean
          description: Whether the diamond has been turned.
        prize_paid:
          type: boolean
          description: Whether the Cape Town prize is gone.
        winner:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that won by coming home, if one has.
          format: int64
        ranks:
          type:
          - array
          - 'null'
          description: By seat, 1 best, once the match is scored.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - bank
      - diamond_found
      - face_down
      - first_player
      - phase
      - players
      - prize_paid
      - ranks
      - robbery_tried
      - round
      - travel
      - turn
      - unturned
      - winner
    StarOfAfricaTokens:
      description: How many tokens there are of each kind.
      type: object
      properties:
        diamond:
          type: integer
          minimum: 0
          maximum: 1
          description: Of 1 in all.
        ruby:
          type: integer
          minimum: 0
          maximum: 2
          description: Of 2 in all.
        emerald:
          type: integer
          minimum: 0
          maximum: 3
          description: Of 3 in all.
        topaz:
          type: integer
          minimum: 0
          maximum: 4
          description: Of 4 in all.
        robber:
          type: integer
          minimum: 0
          maximum: 3
          description: Of 3 in all.
        visa:
          type: integer
          minimum: 0
          maximum: 5
          description: Of 5 in all.
        blank:
          type: integer
          minimum: 0
          maximum: 12
          description: Of 12 in all.
      required:
      - blank
      - diamond
      - emerald
      - robber
      - ruby
      - topaz
      - visa
    StarOfAfricaTournament:
      description: A tournament, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read the tournament.
        status:
          type: string
          enum:
          - open
          - running
          - finished
          - cancelled
        organiser:
          type: string
        game:
          type: string
          enum:
          - star-of-africa
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type: integer
          minimum: 2
          description: The seats at each table.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type: array
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it.
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        max_concurrent:
          type: integer
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once.
        listed:
          type: boolean
          description: Whether the lists and the feed show it and its matches.
        round:
          type: integer
          minimum: 0
          description: The round under way, from 1, or 0 before the first.
          format: int64
        entrants:
          type: array
          description: Those who are in it now. An AI level is like `ai:casual`.
          items:
            type: string
        progress:
          $ref: '#/components/schemas/TournamentProgress'
        cancel_reason:
          type:
          - string
          - 'null'
          description: One of organiser, operator, too_few_entrants, never_started, if it was cancelled.
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry of its log.
          format: int64
        hash:
          type: string
          description: That entry's hash.
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/StarOfAfricaOptionsInForce'
      required:
      - ai
      - cancel_reason
      - created_at
      - entrants
      - format
      - game
      - hash
      - id
      - join_seconds
      - listed
      - max_concurrent
      - name
      - on_timeout
      - options
      - organiser
      - players
      - progress
      - round
      - rounds
      - rules
      - seats
      - seq
      - starts_at
      - status
      - turn_seconds
    StarOfAfricaTravel:
      description: A move that awaits its `go`.
      type: object
      properties:
        by:
          type: string
          enum:
          - land
          - sea
          description: The way of travel.
        steps:
          type: integer
          minimum: 1
          maximum: 6
          description: The length of the move, unless it stops on a place.
      required:
      - by
      - steps
    StreamEvent:
      description: One server-sent event of the stream.
      type: object
      properties:
        id:
          type: string
          description: The entry's `seq`.
        event:
          type: string
          enum:
          - message
          - text
          description: '`message`, the default, is not written.'
        data:
          type: string
          description: An `Entry` as JSON, or in a `text` event its sentence.
      required:
      - data
    SunkenCityAdventurer:
      description: One seat's adventurer, cards and treasures. Lists are in ascending order.
      type: object
      properties:
        village:
          type: string
          enum:
          - NW
          - NE
          - SE
          - SW
          description: The corner at which it lies.
        position:
          description: The north or west cell of the piece; null at home.
          anyOf:
          - $ref: '#/components/schemas/SunkenCityCell'
          - type: 'null'
        hand:
          type: array
          description: Cards that may be played.
          items:
            type: integer
            minimum: 1
            maximum: 6
        played:
          type: array
          description: Cards that come back after the sixth.
          items:
            type: integer
            minimum: 1
            maximum: 6
        hidden:
          type: array
          description: Treasures still to find; 12 is the chest.
          items:
            type: integer
            minimum: 1
            maximum: 12
        carried:
          type: array
          description: Treasures that sinking would lose.
          items:
            type: integer
            minimum: 1
            maximum: 12
        saved:
          type: array
          description: Treasures that score.
          items:
            type: integer
            minimum: 1
            maximum: 12
        tokens:
          type: integer
          minimum: 0
          maximum: 8
          description: Ghost tokens held.
      required:
      - carried
      - hand
      - hidden
      - played
      - position
      - saved
      - tokens
      - village
    SunkenCityCell:
      description: A cell of the lake.
      type: object
      properties:
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
      required:
      - x
      - y
    SunkenCityChangedMatch:
      description: The match and its new entries.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        state:
          $ref: '#/components/schemas/SunkenCityState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/SunkenCityMove'
        entries:
          type: array
          description: From your own entry to the last.
          items:
            $ref: '#/components/schemas/SunkenCityEntry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
      required:
      - created_at
      - created_by
      - deadline
      - entries
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    SunkenCityCommand:
      description: A move, or a command to the match.
      oneOf:
      - $ref: '#/components/schemas/SunkenCityMatchCommandCreate'
      - $ref: '#/components/schemas/SunkenCityMatchCommandFork'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandAbort'
      - $ref: '#/components/schemas/MatchCommandScore'
      - $ref: '#/components/schemas/MatchCommandReseed'
      - $ref: '#/components/schemas/SunkenCityMoveCard'
      - $ref: '#/components/schemas/SunkenCityMoveHouse'
      - $ref: '#/components/schemas/SunkenCityMoveStreet'
      - $ref: '#/components/schemas/SunkenCityMovePlace'
      - $ref: '#/components/schemas/SunkenCityMoveWaste'
      - $ref: '#/components/schemas/SunkenCityMoveStep'
      - $ref: '#/components/schemas/SunkenCityMoveHome'
      - $ref: '#/components/schemas/SunkenCityMoveToken'
      - $ref: '#/components/schemas/SunkenCityMoveWake'
      - $ref: '#/components/schemas/SunkenCityMoveGhost'
      - $ref: '#/components/schemas/SunkenCityMoveEnd'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/SunkenCityMatchCommandCreate'
          fork: '#/components/schemas/SunkenCityMatchCommandFork'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          abort: '#/components/schemas/MatchCommandAbort'
          score: '#/components/schemas/MatchCommandScore'
          reseed: '#/components/schemas/MatchCommandReseed'
          card: '#/components/schemas/SunkenCityMoveCard'
          house: '#/components/schemas/SunkenCityMoveHouse'
          street: '#/components/schemas/SunkenCityMoveStreet'
          place: '#/components/schemas/SunkenCityMovePlace'
          waste: '#/components/schemas/SunkenCityMoveWaste'
          step: '#/components/schemas/SunkenCityMoveStep'
          home: '#/components/schemas/SunkenCityMoveHome'
          token: '#/components/schemas/SunkenCityMoveToken'
          wake: '#/components/schemas/SunkenCityMoveWake'
          ghost: '#/components/schemas/SunkenCityMoveGhost'
          end: '#/components/schemas/SunkenCityMoveEnd'
    SunkenCityCreatedMatch:
      description: The new match and its tokens, which are never shown again.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        tokens:
          type: array
          description: 'By seat: a token for each guest, else null.'
          items:
            type:
            - string
            - 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        state:
          $ref: '#/components/schemas/SunkenCityState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/SunkenCityMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tokens
      - tournament
      - turn
      - turn_seconds
    SunkenCityEntry:
      description: One accepted command, with its draws and events.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: Counts from 0 without gaps.
          format: int64
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that acts.
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
          - server
        command:
          $ref: '#/components/schemas/SunkenCityCommand'
        nonce:
          type: string
          description: The latest nonce that any player sent with a move.
        draws:
          type: array
          description: 'Each is [k, value]: a number from 0 to k - 1.'
          items:
            type: array
            items:
              type: integer
              minimum: 0
              format: int64
        events:
          type: array
          items:
            $ref: '#/components/schemas/SunkenCityEvent'
        deadline:
          type: integer
          minimum: 0
          description: 'In an entry by the clock: the deadline that it enforces.'
          format: int64
        prev:
          type: string
          description: The hash of the entry before; 64 zeros in entry 0.
        hash:
          type: string
          description: The SHA-256 of this entry without `hash`, in RFC 8785 form.
      required:
      - at
      - by
      - command
      - draws
      - events
      - hash
      - nonce
      - prev
      - seat
      - seq
    SunkenCityEvent:
      description: A fact about the match or in its game.
      oneOf:
      - $ref: '#/components/schemas/SunkenCityMatchEventMatchCreated'
      - $ref: '#/components/schemas/SunkenCityMatchEventMatchForked'
      - $ref: '#/components/schemas/MatchEventMatchReseeded'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventSeatDeclined'
      - $ref: '#/components/schemas/MatchEventTurnTimedOut'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      - $ref: '#/components/schemas/SunkenCityEventTurnStarted'
      - $ref: '#/components/schemas/SunkenCityEventCardPlayed'
      - $ref: '#/components/schemas/SunkenCityEventCardsTakenBack'
      - $ref: '#/components/schemas/SunkenCityEventHouseChosen'
      - $ref: '#/components/schemas/SunkenCityEventStreetChosen'
      - $ref: '#/components/schemas/SunkenCityEventHouseRaised'
      - $ref: '#/components/schemas/SunkenCityEventStreetRaised'
      - $ref: '#/components/schemas/SunkenCityEventStreetWasted'
      - $ref: '#/components/schemas/SunkenCityEventPileEmptied'
      - $ref: '#/components/schemas/SunkenCityEventAdventurerStepped'
      - $ref: '#/components/schemas/SunkenCityEventTreasureFound'
      - $ref: '#/components/schemas/SunkenCityEventVillageEntered'
      - $ref: '#/components/schemas/SunkenCityEventTreasuresSaved'
      - $ref: '#/components/schemas/SunkenCityEventTokenSpent'
      - $ref: '#/components/schemas/SunkenCityEventDieRolled'
      - $ref: '#/components/schemas/SunkenCityEventGhostWoken'
      - $ref: '#/components/schemas/SunkenCityEventGhostMoved'
      - $ref: '#/components/schemas/SunkenCityEventHouseSank'
      - $ref: '#/components/schemas/SunkenCityEventStreetSank'
      - $ref: '#/components/schemas/SunkenCityEventAdventurerSweptHome'
      - $ref: '#/components/schemas/SunkenCityEventStepsLost'
      - $ref: '#/components/schemas/SunkenCityEventTokenTaken'
      - $ref: '#/components/schemas/SunkenCityEventTurnEnded'
      - $ref: '#/components/schemas/SunkenCityEventPlayEnded'
      - $ref: '#/components/schemas/SunkenCityEventTreasuresCounted'
      - $ref: '#/components/schemas/SunkenCityEventAdventurersRanked'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/SunkenCityMatchEventMatchCreated'
          match_forked: '#/components/schemas/SunkenCityMatchEventMatchForked'
          match_reseeded: '#/components/schemas/MatchEventMatchReseeded'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          seat_declined: '#/components/schemas/MatchEventSeatDeclined'
          turn_timed_out: '#/components/schemas/MatchEventTurnTimedOut'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
          turn_started: '#/components/schemas/SunkenCityEventTurnStarted'
          card_played: '#/components/schemas/SunkenCityEventCardPlayed'
          cards_taken_back: '#/components/schemas/SunkenCityEventCardsTakenBack'
          house_chosen: '#/components/schemas/SunkenCityEventHouseChosen'
          street_chosen: '#/components/schemas/SunkenCityEventStreetChosen'
          house_raised: '#/components/schemas/SunkenCityEventHouseRaised'
          street_raised: '#/components/schemas/SunkenCityEventStreetRaised'
          street_wasted: '#/components/schemas/SunkenCityEventStreetWasted'
          pile_emptied: '#/components/schemas/SunkenCityEventPileEmptied'
          adventurer_stepped: '#/components/schemas/SunkenCityEventAdventurerStepped'
          treasure_found: '#/components/schemas/SunkenCityEventTreasureFound'
          village_entered: '#/components/schemas/SunkenCityEventVillageEntered'
          treasures_saved: '#/components/schemas/SunkenCityEventTreasuresSaved'
          token_spent: '#/components/schemas/SunkenCityEventTokenSpent'
          die_rolled: '#/components/schemas/SunkenCityEventDieRolled'
          ghost_woken: '#/components/schemas/SunkenCityEventGhostWoken'
          ghost_moved: '#/components/schemas/SunkenCityEventGhostMoved'
          house_sank: '#/components/schemas/SunkenCityEventHouseSank'
          street_sank: '#/components/schemas/SunkenCityEventStreetSank'
          adventurer_swept_home: '#/components/schemas/SunkenCityEventAdventurerSweptHome'
          steps_lost: '#/components/schemas/SunkenCityEventStepsLost'
          token_taken: '#/components/schemas/SunkenCityEventTokenTaken'
          turn_ended: '#/components/schemas/SunkenCityEventTurnEnded'
          play_ended: '#/components/schemas/SunkenCityEventPlayEnded'
          treasures_counted: '#/components/schemas/SunkenCityEventTreasuresCounted'
          adventurers_ranked: '#/components/schemas/SunkenCityEventAdventurersRanked'
    SunkenCityEventAdventurerStepped:
      description: An adventurer steps to a piece. A street is named by its north or west cell.
      type: object
      properties:
        type:
          type: string
          enum:
          - adventurer_stepped
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
        house:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10
          description: The house entered; null for a street.
      required:
      - house
      - seat
      - type
      - x
      - y
    SunkenCityEventAdventurerSweptHome:
      description: An adventurer was on the piece that sank, and is back in the village.
      type: object
      properties:
        type:
          type: string
          enum:
          - adventurer_swept_home
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        lost:
          type: array
          description: Treasures that are hidden again.
          items:
            type: integer
            minimum: 1
            maximum: 12
      required:
      - lost
      - seat
      - type
    SunkenCityEventAdventurersRanked:
      description: The game is over.
      type: object
      properties:
        type:
          type: string
          enum:
          - adventurers_ranked
        ranks:
          type: array
          description: By seat; 1 is best.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - ranks
      - type
    SunkenCityEventCardPlayed:
      description: A card opens the turn.
      type: object
      properties:
        type:
          type: string
          enum:
          - card_played
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        card:
          type: integer
          minimum: 1
          maximum: 6
          description: The card's number.
        raises:
          type: integer
          minimum: 0
          description: Pieces that must be raised.
          format: int64
        steps:
          type: integer
          minimum: 0
          description: Steps that may be walked.
          format: int64
      required:
      - card
      - raises
      - seat
      - steps
      - type
    SunkenCityEventCardsTakenBack:
      description: That was the sixth card.
      type: object
      properties:
        type:
          type: string
          enum:
          - cards_taken_back
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        cards:
          type: array
          description: The new hand.
          items:
            type: integer
            minimum: 1
            maximum: 6
      required:
      - cards
      - seat
      - type
    SunkenCityEventDieRolled:
      description: The ghost is woken outside the mover's territory.
      type: object
      properties:
        type:
          type: string
          enum:
          - die_rolled
        die:
          type: string
          enum:
          - beige
          - black
          - purple
          description: The match's die.
        face:
          type: integer
          minimum: 0
          maximum: 4
          description: What it shows.
      required:
      - die
      - face
      - type
    SunkenCityEventGhostMoved:
      description: The ghost moves to this cell.
      type: object
      properties:
        type:
          type: string
          enum:
          - ghost_moved
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        dir:
          type: string
          enum:
          - north
          - east
          - south
          - west
          description: The way he went.
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
      required:
      - dir
      - seat
      - type
      - x
      - y
    SunkenCityEventGhostWoken:
      description: The ghost wakes.
      type: object
      properties:
        type:
          type: string
          enum:
          - ghost_woken
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        steps:
          type: integer
          minimum: 0
          description: Cells that he may move this turn.
          format: int64
      required:
      - seat
      - steps
      - type
    SunkenCityEventHouseChosen:
      description: A house is to be placed.
      type: object
      properties:
        type:
          type: string
          enum:
          - house_chosen
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        number:
          type: integer
          minimum: 1
          maximum: 10
          description: The house's number.
      required:
      - number
      - seat
      - type
    SunkenCityEventHouseRaised:
      description: A house rises from the supply.
      type: object
      properties:
        type:
          type: string
          enum:
          - house_raised
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        number:
          type: integer
          minimum: 1
          maximum: 10
          description: The house's number.
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
      required:
      - number
      - seat
      - type
      - x
      - y
    SunkenCityEventHouseSank:
      description: A house returns to the supply.
      type: object
      properties:
        type:
          type: string
          enum:
          - house_sank
        number:
          type: integer
          minimum: 1
          maximum: 10
          description: The house's number.
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
      required:
      - number
      - type
      - x
      - y
    SunkenCityEventPileEmptied:
      description: The draw pile has run out.
      type: object
      properties:
        type:
          type: string
          enum:
          - pile_emptied
        pile:
          type: integer
          minimum: 1
          maximum: 6
          description: After 5, this round is the last.
      required:
      - pile
      - type
    SunkenCityEventPlayEnded:
      description: Scoring is due.
      type: object
      properties:
        type:
          type: string
          enum:
          - play_ended
        reason:
          type: string
          enum:
          - all_saved
          - last_round_over
          description: The mover has saved all 11, or the round in which pile 5 ran out is over.
      required:
      - reason
      - type
    SunkenCityEventStepsLost:
      description: The mover has sunk their own adventurer.
      type: object
      properties:
        type:
          type: string
          enum:
          - steps_lost
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        steps:
          type: integer
          minimum: 1
          description: All that were left.
          format: int64
      required:
      - seat
      - steps
      - type
    SunkenCityEventStreetChosen:
      description: A street is to be placed.
      type: object
      properties:
        type:
          type: string
          enum:
          - street_chosen
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        dir:
          type: string
          enum:
          - east
          - south
          description: Where the street's second cell lies.
      required:
      - dir
      - seat
      - type
    SunkenCityEventStreetRaised:
      description: A street rises on this cell and the next in `dir`.
      type: object
      properties:
        type:
          type: string
          enum:
          - street_raised
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
        dir:
          type: string
          enum:
          - east
          - south
          description: Where the street's second cell lies.
        from_pile:
          type: integer
          minimum: 1
          maximum: 6
          description: The draw pile.
      required:
      - dir
      - from_pile
      - seat
      - type
      - x
      - y
    SunkenCityEventStreetSank:
      description: The street on this cell and the next in `dir` is discarded.
      type: object
      properties:
        type:
          type: string
          enum:
          - street_sank
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
        dir:
          type: string
          enum:
          - east
          - south
          description: Where the street's second cell lies.
        to_pile:
          type: integer
          minimum: 1
          maximum: 6
          description: The discard pile.
      required:
      - dir
      - to_pile
      - type
      - x
      - y
    SunkenCityEventStreetWasted:
      description: A raise is spent on a street that fits nowhere.
      type: object
      properties:
        type:
          type: string
          enum:
          - street_wasted
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        from_pile:
          type: integer
          minimum: 1
          maximum: 6
          description: The draw pile.
        to_pile:
          type: integer
          minimum: 1
          maximum: 6
          description: The discard pile.
      required:
      - from_pile
      - seat
      - to_pile
      - type
    SunkenCityEventTokenSpent:
      description: A token returns to the supply.
      type: object
      properties:
        type:
          type: string
          enum:
          - token_spent
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        steps:
          type: integer
          minimum: 0
          description: Steps gained.
          format: int64
      required:
      - seat
      - steps
      - type
    SunkenCityEventTokenTaken:
      description: A sunk adventurer takes a token from the supply.
      type: object
      properties:
        type:
          type: string
          enum:
          - token_taken
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
      required:
      - seat
      - type
    SunkenCityEventTreasureFound:
      description: A hidden treasure is now carried.
      type: object
      properties:
        type:
          type: string
          enum:
          - treasure_found
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        treasure:
          type: integer
          minimum: 1
          maximum: 12
          description: Its value; 12 is the chest.
      required:
      - seat
      - treasure
      - type
    SunkenCityEventTreasuresCounted:
      description: One seat's saved treasures are counted.
      type: object
      properties:
        type:
          type: string
          enum:
          - treasures_counted
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        count:
          type: integer
          minimum: 0
          description: The score.
          format: int64
        value:
          type: integer
          minimum: 0
          description: The sum of their values, which breaks ties.
          format: int64
      required:
      - count
      - seat
      - type
      - value
    SunkenCityEventTreasuresSaved:
      description: What was carried is safe for good.
      type: object
      properties:
        type:
          type: string
          enum:
          - treasures_saved
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        treasures:
          type: array
          description: Those just saved.
          items:
            type: integer
            minimum: 1
            maximum: 12
      required:
      - seat
      - treasures
      - type
    SunkenCityEventTurnEnded:
      description: The mover ends the turn.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_ended
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
      required:
      - seat
      - type
    SunkenCityEventTurnStarted:
      description: A turn begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
      required:
      - round
      - seat
      - type
    SunkenCityEventVillageEntered:
      description: An adventurer takes a step home.
      type: object
      properties:
        type:
          type: string
          enum:
          - village_entered
        seat:
          type: integer
          minimum: 0
          description: Whose adventurer or turn it is.
          format: int64
      required:
      - seat
      - type
    SunkenCityHouse:
      description: A house on the lake.
      type: object
      properties:
        number:
          type: integer
          minimum: 1
          maximum: 10
          description: The house's number.
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
      required:
      - number
      - x
      - y
    SunkenCityJoinedMatch:
      description: The match and your seat in it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        seat:
          type: integer
          minimum: 0
          format: int64
        token:
          type:
          - string
          - 'null'
          description: 'Send it as `Authorization: Bearer`. Null if you were seated earlier without one.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        state:
          $ref: '#/components/schemas/SunkenCityState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/SunkenCityMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seat
      - seats
      - seeded
      - seq
      - state
      - status
      - token
      - tournament
      - turn
      - turn_seconds
    SunkenCityMatch:
      description: A match, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        state:
          $ref: '#/components/schemas/SunkenCityState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/SunkenCityMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    SunkenCityMatchCommandCreate:
      description: Sets the match up.
      type: object
      properties:
        type:
          type: string
          enum:
          - create
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    SunkenCityMatchCommandFork:
      description: Plays on as a new match.
      type: object
      properties:
        type:
          type: string
          enum:
          - fork
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    SunkenCityMatchEventMatchCreated:
      description: The first event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_created
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    SunkenCityMatchEventMatchForked:
      description: A fork's first event after those copied from its parent.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_forked
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    SunkenCityMove:
      oneOf:
      - $ref: '#/components/schemas/SunkenCityMoveCard'
      - $ref: '#/components/schemas/SunkenCityMoveHouse'
      - $ref: '#/components/schemas/SunkenCityMoveStreet'
      - $ref: '#/components/schemas/SunkenCityMovePlace'
      - $ref: '#/components/schemas/SunkenCityMoveWaste'
      - $ref: '#/components/schemas/SunkenCityMoveStep'
      - $ref: '#/components/schemas/SunkenCityMoveHome'
      - $ref: '#/components/schemas/SunkenCityMoveToken'
      - $ref: '#/components/schemas/SunkenCityMoveWake'
      - $ref: '#/components/schemas/SunkenCityMoveGhost'
      - $ref: '#/components/schemas/SunkenCityMoveEnd'
      discriminator:
        propertyName: type
        mapping:
          card: '#/components/schemas/SunkenCityMoveCard'
          house: '#/components/schemas/SunkenCityMoveHouse'
          street: '#/components/schemas/SunkenCityMoveStreet'
          place: '#/components/schemas/SunkenCityMovePlace'
          waste: '#/components/schemas/SunkenCityMoveWaste'
          step: '#/components/schemas/SunkenCityMoveStep'
          home: '#/components/schemas/SunkenCityMoveHome'
          token: '#/components/schemas/SunkenCityMoveToken'
          wake: '#/components/schemas/SunkenCityMoveWake'
          ghost: '#/components/schemas/SunkenCityMoveGhost'
          end: '#/components/schemas/SunkenCityMoveEnd'
    SunkenCityMoveCard:
      description: Open the turn with a card.
      type: object
      properties:
        type:
          type: string
          enum:
          - card
        card:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: One in your `hand`.
          format: int64
      required:
      - card
      - type
      additionalProperties: false
    SunkenCityMoveEnd:
      description: End the turn.
      type: object
      properties:
        type:
          type: string
          enum:
          - end
      required:
      - type
      additionalProperties: false
    SunkenCityMoveGhost:
      description: Move the ghost one cell.
      type: object
      properties:
        type:
          type: string
          enum:
          - ghost
        dir:
          type: string
          enum:
          - north
          - east
          - south
          - west
          description: North is y - 1.
      required:
      - dir
      - type
      additionalProperties: false
    SunkenCityMoveHome:
      description: Step into your village, and save what you carry.
      type: object
      properties:
        type:
          type: string
          enum:
          - home
      required:
      - type
      additionalProperties: false
    SunkenCityMoveHouse:
      description: Choose a house to raise; `place` follows.
      type: object
      properties:
        type:
          type: string
          enum:
          - house
        number:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: One of `supply_houses`.
          format: int64
      required:
      - number
      - type
      additionalProperties: false
    SunkenCityMovePlace:
      description: Raise the chosen piece. A street covers the next cell too.
      type: object
      properties:
        type:
          type: string
          enum:
          - place
        x:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: 0 to 8, from the west.
          format: int64
        y:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: 0 to 8, from the north.
          format: int64
      required:
      - type
      - x
      - y
      additionalProperties: false
    SunkenCityMoveStep:
      description: Step to a piece. A street is named by its north or west cell.
      type: object
      properties:
        type:
          type: string
          enum:
          - step
        x:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: 0 to 8, from the west.
          format: int64
        y:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: 0 to 8, from the north.
          format: int64
      required:
      - type
      - x
      - y
      additionalProperties: false
    SunkenCityMoveStreet:
      description: Choose a street to raise; `place` follows.
      type: object
      properties:
        type:
          type: string
          enum:
          - street
        dir:
          type: string
          enum:
          - east
          - south
          description: Where the street's second cell lies.
      required:
      - dir
      - type
      additionalProperties: false
    SunkenCityMoveToken:
      description: Return a ghost token for 3 more steps.
      type: object
      properties:
        type:
          type: string
          enum:
          - token
      required:
      - type
      additionalProperties: false
    SunkenCityMoveWake:
      description: Wake the ghost, which gives him his steps.
      type: object
      properties:
        type:
          type: string
          enum:
          - wake
      required:
      - type
      additionalProperties: false
    SunkenCityMoveWaste:
      description: Spend a raise to discard a street, when none fits.
      type: object
      properties:
        type:
          type: string
          enum:
          - waste
      required:
      - type
      additionalProperties: false
    SunkenCityNewMatch:
      description: The terms of a match.
      type: object
      properties:
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        seats:
          type: array
          description: In order of play.
          minItems: 2
          maxItems: 4
          items:
            $ref: '#/components/schemas/NewSeat'
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/SunkenCityOptions'
          - type: 'null'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. No clock if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: A late turn is played by that AI level, or loses the match. `casual` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The match is aborted unless its seats are taken in this time.
        seed:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The same seed, moves and nonces give the same match. Whoever knows it can choose the dice, so it takes guest and AI seats only.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether `GET /v1/matches` shows it. True if left out.
      required:
      - game
      - seats
      additionalProperties: false
    SunkenCityNewTournament:
      description: The terms of a tournament.
      type: object
      properties:
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/SunkenCityOptions'
          - type: 'null'
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: The seats at each table. `2` if left out.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type:
          - array
          - 'null'
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. `60` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it. `60` if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: What happens to a late turn. `forfeit` if left out.
        max_concurrent:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once. `1` if left out.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether the lists and the feed show it and its matches. `true` if left out. It is false instead if `players` has a name that nobody has registered yet.
      required:
      - format
      - game
      - name
      additionalProperties: false
    SunkenCityOptions:
      description: Sunken City has no options.
      type: object
      properties: {}
      additionalProperties: false
    SunkenCityOptionsInForce:
      description: Sunken City has no options.
      type: object
      properties: {}
    SunkenCityState:
      description: A position in Sunken City.
      type: object
      properties:
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
        last_round:
          type: boolean
          description: Pile 5 has run out.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move; null once play has ended.
          format: int64
        phase:
          type: string
          enum:
          - card
          - act
          - place
          description: Whether a card, any action or a place is awaited.
        card:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 6
          description: The card played in this turn.
        raises:
          type: integer
          minimum: 0
          description: Pieces still to raise in this turn.
          format: int64
        steps:
          type: integer
          minimum: 0
          description: Steps left in this turn.
          format: int64
        house_raised:
          type: boolean
          description: This turn's one house has been raised.
        placing_house:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10
          description: The house that awaits its place.
        placing_street:
          type:
          - string
          - 'null'
          enum:
          - east
          - south
          - null
          description: How the street that awaits its place will lie.
        ghost_woken:
          type: boolean
          description: The ghost has been woken in this turn.
        ghost_steps:
          type: integer
          minimum: 0
          description: Ghost steps left in this turn.
          format: int64
        houses:
          type: array
          description: On the lake, by x and then y.
          items:
            $ref: '#/components/schemas/SunkenCityHouse'
        streets:
          type: array
          description: On the lake, by x and then y.
          items:
            $ref: '#/components/schemas/SunkenCityStreet'
        ghost:
          description: Where the ghost is.
          $ref: '#/components/schemas/SunkenCityCell'
        die:
          type: string
          enum:
          - beige
          - black
          - purple
          description: The die for this number of seats.
        piles:
          type: array
          description: How many streets are on each pile, from pile 1.
          items:
            type: integer
            minimum: 0
            format: int64
        draw_pile:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 6
          description: Where the next street comes from; null when all are empty.
        discard_pile:
          type: integer
          minimum: 1
          maximum: 6
          description: Where a sunk or wasted street goes.
        supply_houses:
          type: array
          description: Houses that are not on the lake.
          items:
            type: integer
            minimum: 1
            maximum: 10
            description: The house's number.
        supply_tokens:
          type: integer
          minimum: 0
          maximum: 8
          description: Ghost tokens that nobody holds.
        adventurers:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/SunkenCityAdventurer'
        ranks:
          type:
          - array
          - 'null'
          description: By seat, once the game is scored.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - adventurers
      - card
      - die
      - discard_pile
      - draw_pile
      - ghost
      - ghost_steps
      - ghost_woken
      - house_raised
      - houses
      - last_round
      - phase
      - piles
      - placing_house
      - placing_street
      - raises
      - ranks
      - round
      - steps
      - streets
      - supply_houses
      - supply_tokens
      - turn
    SunkenCityStreet:
      description: A street, on this cell and the next in `dir`.
      type: object
      properties:
        x:
          type: integer
          minimum: 0
          maximum: 8
          description: The column, from the west.
        y:
          type: integer
          minimum: 0
          maximum: 8
          description: The row, from the north.
        dir:
          type: string
          enum:
          - east
          - south
          description: Where the street's second cell lies.
      required:
      - dir
      - x
      - y
    SunkenCityTournament:
      description: A tournament, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read the tournament.
        status:
          type: string
          enum:
          - open
          - running
          - finished
          - cancelled
        organiser:
          type: string
        game:
          type: string
          enum:
          - sunken-city
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type: integer
          minimum: 2
          description: The seats at each table.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type: array
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it.
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        max_concurrent:
          type: integer
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once.
        listed:
          type: boolean
          description: Whether the lists and the feed show it and its matches.
        round:
          type: integer
          minimum: 0
          description: The round under way, from 1, or 0 before the first.
          format: int64
        entrants:
          type: array
          description: Those who are in it now. An AI level is like `ai:casual`.
          items:
            type: string
        progress:
          $ref: '#/components/schemas/TournamentProgress'
        cancel_reason:
          type:
          - string
          - 'null'
          description: One of organiser, operator, too_few_entrants, never_started, if it was cancelled.
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry of its log.
          format: int64
        hash:
          type: string
          description: That entry's hash.
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/SunkenCityOptionsInForce'
      required:
      - ai
      - cancel_reason
      - created_at
      - entrants
      - format
      - game
      - hash
      - id
      - join_seconds
      - listed
      - max_concurrent
      - name
      - on_timeout
      - options
      - organiser
      - players
      - progress
      - round
      - rounds
      - rules
      - seats
      - seq
      - starts_at
      - status
      - turn_seconds
    Ticket:
      description: A place in the queue, which gives one match.
      type: object
      properties:
        ticket:
          type: string
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        seats:
          type: integer
          minimum: 0
          format: int64
        fill_after:
          type:
          - integer
          - 'null'
          minimum: 0
          format: int64
        fill_level:
          type:
          - string
          - 'null'
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        match:
          type:
          - string
          - 'null'
          description: The id of its match, once that has been made.
      required:
      - created_at
      - fill_after
      - fill_level
      - game
      - match
      - rules
      - seats
      - ticket
    Tickets:
      description: Your tickets that have no match yet.
      type: object
      properties:
        tickets:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Ticket'
        turn_seconds:
          type: integer
          minimum: 0
          description: The time for a turn in the match of a new ticket.
          format: int64
      required:
      - tickets
      - turn_seconds
    Tournament:
      description: A tournament, the same for everybody.
      oneOf:
      - $ref: '#/components/schemas/DeepSeaTournament'
      - $ref: '#/components/schemas/StarOfAfricaTournament'
      - $ref: '#/components/schemas/SunkenCityTournament'
      - $ref: '#/components/schemas/VigoTournament'
      discriminator:
        propertyName: game
        mapping:
          deep-sea: '#/components/schemas/DeepSeaTournament'
          star-of-africa: '#/components/schemas/StarOfAfricaTournament'
          sunken-city: '#/components/schemas/SunkenCityTournament'
          vigo: '#/components/schemas/VigoTournament'
    TournamentMatches:
      description: A page of a tournament's matches, in the order in which they began.
      type: object
      properties:
        matches:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page; null at the end.
      required:
      - matches
      - next
    TournamentProgress:
      description: Counts of matches.
      type: object
      properties:
        finished:
          type: integer
          minimum: 0
          description: Those that have a result.
          format: int64
        live:
          type: integer
          minimum: 0
          description: Those that are waiting for their players, or are under way.
          format: int64
        total:
          type: integer
          minimum: 0
          description: Those so far and to come, if nobody else enters or withdraws.
          format: int64
      required:
      - finished
      - live
      - total
    Tournaments:
      description: A page of tournaments, newest first.
      type: object
      properties:
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page; null at the end.
      required:
      - next
      - tournaments
    Turns:
      description: Your unfinished matches and invitations.
      type: object
      properties:
        matches:
          type: array
          description: The matches in which it is your turn, nearest deadline first.
          items:
            $ref: '#/components/schemas/Match'
        more:
          type: boolean
          description: Whether `limit` has left some out.
        live:
          type: array
          description: The ids of the matches that you are seated in, until they end or you resign.
          items:
            type: string
        invitations:
          type: array
          description: The ids of the matches in which a seat is reserved for you.
          items:
            type: string
        tag:
          type: string
          description: Send it as `?tag=`, so that a wait ends when `live` or `invitations` changes.
      required:
      - invitations
      - live
      - matches
      - more
      - tag
    VigoBoardTile:
      description: A tile on the board.
      type: object
      properties:
        id:
          type: integer
          minimum: 0
          description: 'The square the tile started on: `y` * 12 + `x`.'
          format: int64
        kind:
          type:
          - string
          - 'null'
          enum:
          - pirate
          - dolphin
          - wave
          - sailboat
          - red_key
          - blue_key
          - green_key
          - yellow_key
          - white_key
          - purple_key
          - red_lock
          - blue_lock
          - green_lock
          - yellow_lock
          - white_lock
          - purple_lock
          - red_piece
          - blue_piece
          - green_piece
          - yellow_piece
          - white_piece
          - purple_piece
          - empty
          - crown
          - necklace
          - diamond
          - ring
          - coin
          - goblet
          - null
          description: Null until the tile has been seen; kept when it is turned down again.
        face_up:
          type: boolean
          description: If false, a client for people draws the tile's back.
      required:
      - face_up
      - id
      - kind
    VigoChangedMatch:
      description: The match and its new entries.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        receipt:
          type: string
          description: 'If you asked for it: the server''s signature on the entry.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        state:
          $ref: '#/components/schemas/VigoState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/VigoMove'
        entries:
          type: array
          description: From your own entry to the last.
          items:
            $ref: '#/components/schemas/VigoEntry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
      required:
      - created_at
      - created_by
      - deadline
      - entries
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    VigoCommand:
      description: A move, or a command to the match.
      oneOf:
      - $ref: '#/components/schemas/VigoMatchCommandCreate'
      - $ref: '#/components/schemas/VigoMatchCommandFork'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandAbort'
      - $ref: '#/components/schemas/MatchCommandScore'
      - $ref: '#/components/schemas/MatchCommandReseed'
      - $ref: '#/components/schemas/VigoMovePlace'
      - $ref: '#/components/schemas/VigoMoveSail'
      - $ref: '#/components/schemas/VigoMoveDolphin'
      - $ref: '#/components/schemas/VigoMoveWave'
      - $ref: '#/components/schemas/VigoMovePirate'
      - $ref: '#/components/schemas/VigoMoveAdd'
      - $ref: '#/components/schemas/VigoMoveBuild'
      - $ref: '#/components/schemas/VigoMoveDiscard'
      - $ref: '#/components/schemas/VigoMoveEndTurn'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/VigoMatchCommandCreate'
          fork: '#/components/schemas/VigoMatchCommandFork'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          abort: '#/components/schemas/MatchCommandAbort'
          score: '#/components/schemas/MatchCommandScore'
          reseed: '#/components/schemas/MatchCommandReseed'
          place: '#/components/schemas/VigoMovePlace'
          sail: '#/components/schemas/VigoMoveSail'
          dolphin: '#/components/schemas/VigoMoveDolphin'
          wave: '#/components/schemas/VigoMoveWave'
          pirate: '#/components/schemas/VigoMovePirate'
          add: '#/components/schemas/VigoMoveAdd'
          build: '#/components/schemas/VigoMoveBuild'
          discard: '#/components/schemas/VigoMoveDiscard'
          end_turn: '#/components/schemas/VigoMoveEndTurn'
    VigoCreatedMatch:
      description: The new match and its tokens, which are never shown again.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        tokens:
          type: array
          description: 'By seat: a token for each guest, else null.'
          items:
            type:
            - string
            - 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        state:
          $ref: '#/components/schemas/VigoState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/VigoMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tokens
      - tournament
      - turn
      - turn_seconds
    VigoEntry:
      description: One accepted command, with its draws and events.
      type: object
      properties:
        seq:
          type: integer
          minimum: 0
          description: Counts from 0 without gaps.
          format: int64
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat that acts.
          format: int64
        by:
          type: string
          enum:
          - player
          - ai
          - clock
          - server
        command:
          $ref: '#/components/schemas/VigoCommand'
        nonce:
          type: string
          description: The latest nonce that any player sent with a move.
        draws:
          type: array
          description: 'Each is [k, value]: a number from 0 to k - 1.'
          items:
            type: array
            items:
              type: integer
              minimum: 0
              format: int64
        events:
          type: array
          items:
            $ref: '#/components/schemas/VigoEvent'
        deadline:
          type: integer
          minimum: 0
          description: 'In an entry by the clock: the deadline that it enforces.'
          format: int64
        prev:
          type: string
          description: The hash of the entry before; 64 zeros in entry 0.
        hash:
          type: string
          description: The SHA-256 of this entry without `hash`, in RFC 8785 form.
      required:
      - at
      - by
      - command
      - draws
      - events
      - hash
      - nonce
      - prev
      - seat
      - seq
    VigoEvent:
      description: A fact about the match or in its game.
      oneOf:
      - $ref: '#/components/schemas/VigoMatchEventMatchCreated'
      - $ref: '#/components/schemas/VigoMatchEventMatchForked'
      - $ref: '#/components/schemas/MatchEventMatchReseeded'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventSeatDeclined'
      - $ref: '#/components/schemas/MatchEventTurnTimedOut'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      - $ref: '#/components/schemas/VigoEventRoundStarted'
      - $ref: '#/components/schemas/VigoEventTurnStarted'
      - $ref: '#/components/schemas/VigoEventShipPlaced'
      - $ref: '#/components/schemas/VigoEventShipSailed'
      - $ref: '#/components/schemas/VigoEventTilesTurned'
      - $ref: '#/components/schemas/VigoEventTileTaken'
      - $ref: '#/components/schemas/VigoEventDolphinPlayed'
      - $ref: '#/components/schemas/VigoEventWavePlayed'
      - $ref: '#/components/schemas/VigoEventPiratePlayed'
      - $ref: '#/components/schemas/VigoEventSailboatScored'
      - $ref: '#/components/schemas/VigoEventBonusScored'
      - $ref: '#/components/schemas/VigoEventPieceAdded'
      - $ref: '#/components/schemas/VigoEventChestBuilt'
      - $ref: '#/components/schemas/VigoEventTileDiscarded'
      - $ref: '#/components/schemas/VigoEventTurnEnded'
      - $ref: '#/components/schemas/VigoEventPlayStopped'
      - $ref: '#/components/schemas/VigoEventHeldTilesCounted'
      - $ref: '#/components/schemas/VigoEventPlayersRanked'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/VigoMatchEventMatchCreated'
          match_forked: '#/components/schemas/VigoMatchEventMatchForked'
          match_reseeded: '#/components/schemas/MatchEventMatchReseeded'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          seat_declined: '#/components/schemas/MatchEventSeatDeclined'
          turn_timed_out: '#/components/schemas/MatchEventTurnTimedOut'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
          round_started: '#/components/schemas/VigoEventRoundStarted'
          turn_started: '#/components/schemas/VigoEventTurnStarted'
          ship_placed: '#/components/schemas/VigoEventShipPlaced'
          ship_sailed: '#/components/schemas/VigoEventShipSailed'
          tiles_turned: '#/components/schemas/VigoEventTilesTurned'
          tile_taken: '#/components/schemas/VigoEventTileTaken'
          dolphin_played: '#/components/schemas/VigoEventDolphinPlayed'
          wave_played: '#/components/schemas/VigoEventWavePlayed'
          pirate_played: '#/components/schemas/VigoEventPiratePlayed'
          sailboat_scored: '#/components/schemas/VigoEventSailboatScored'
          bonus_scored: '#/components/schemas/VigoEventBonusScored'
          piece_added: '#/components/schemas/VigoEventPieceAdded'
          chest_built: '#/components/schemas/VigoEventChestBuilt'
          tile_discarded: '#/components/schemas/VigoEventTileDiscarded'
          turn_ended: '#/components/schemas/VigoEventTurnEnded'
          play_stopped: '#/components/schemas/VigoEventPlayStopped'
          held_tiles_counted: '#/components/schemas/VigoEventHeldTilesCounted'
          players_ranked: '#/components/schemas/VigoEventPlayersRanked'
    VigoEventBonusScored:
      description: The bonus for the sixth sailboat.
      type: object
      properties:
        type:
          type: string
          enum:
          - bonus_scored
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        points:
          type: integer
          description: What this scores.
          format: int64
        score:
          type: integer
          description: The player's new total.
          format: int64
      required:
      - points
      - score
      - seat
      - type
    VigoEventChestBuilt:
      description: A chest is scored, and its tiles leave the game.
      type: object
      properties:
        type:
          type: string
          enum:
          - chest_built
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        pieces:
          type: array
          description: In the order added.
          items:
            $ref: '#/components/schemas/VigoTile'
        keys:
          type: array
          description: The held keys that match its locks.
          items:
            $ref: '#/components/schemas/VigoTile'
        worth:
          type: integer
          minimum: 0
          description: The sum for its pieces and opened locks.
          format: int64
        multiplier:
          type: integer
          minimum: 1
          description: The size of its largest group of like treasures.
          format: int64
        points:
          type: integer
          description: What this scores.
          format: int64
        score:
          type: integer
          description: The player's new total.
          format: int64
      required:
      - keys
      - multiplier
      - pieces
      - points
      - score
      - seat
      - type
      - worth
    VigoEventDolphinPlayed:
      description: A dolphin carries a ship to `x`, `y`.
      type: object
      properties:
        type:
          type: string
          enum:
          - dolphin_played
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The dolphin, which leaves the game.
          $ref: '#/components/schemas/VigoTile'
        x:
          type: integer
          minimum: 0
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - seat
      - tile
      - type
      - x
      - y
    VigoEventHeldTilesCounted:
      description: A player's final count.
      type: object
      properties:
        type:
          type: string
          enum:
          - held_tiles_counted
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tiles:
          type: array
          description: Those still held.
          items:
            $ref: '#/components/schemas/VigoTile'
        points:
          type: integer
          description: What this scores.
          format: int64
        score:
          type: integer
          description: The player's new total.
          format: int64
      required:
      - points
      - score
      - seat
      - tiles
      - type
    VigoEventPieceAdded:
      description: A piece goes in the chest being built.
      type: object
      properties:
        type:
          type: string
          enum:
          - piece_added
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The piece.
          $ref: '#/components/schemas/VigoTile'
      required:
      - seat
      - tile
      - type
    VigoEventPiratePlayed:
      description: A pirate takes a tile from another player.
      type: object
      properties:
        type:
          type: string
          enum:
          - pirate_played
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The pirate, which leaves the game.
          $ref: '#/components/schemas/VigoTile'
        victim:
          type: integer
          minimum: 0
          description: The seat robbed.
          format: int64
        loot:
          description: The tile that changes hands.
          $ref: '#/components/schemas/VigoTile'
      required:
      - loot
      - seat
      - tile
      - type
      - victim
    VigoEventPlayStopped:
      description: The final count is due.
      type: object
      properties:
        type:
          type: string
          enum:
          - play_stopped
        reason:
          type: string
          enum:
          - last_sailboat
          - idle_rounds
          description: The sixth sailboat was taken, or no tile left the board for 12 rounds.
      required:
      - reason
      - type
    VigoEventPlayersRanked:
      description: The game is over.
      type: object
      properties:
        type:
          type: string
          enum:
          - players_ranked
        ranks:
          type: array
          description: By seat; 1 is best.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - ranks
      - type
    VigoEventRoundStarted:
      description: A round begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - round_started
        round:
          type: integer
          minimum: 1
          description: From 1.
          format: int64
      required:
      - round
      - type
    VigoEventSailboatScored:
      description: A sailboat just taken is scored.
      type: object
      properties:
        type:
          type: string
          enum:
          - sailboat_scored
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The sailboat, which is set aside.
          $ref: '#/components/schemas/VigoTile'
        number:
          type: integer
          minimum: 1
          description: How many all players have now taken.
          format: int64
        points:
          type: integer
          description: What this scores.
          format: int64
        score:
          type: integer
          description: The player's new total.
          format: int64
      required:
      - number
      - points
      - score
      - seat
      - tile
      - type
    VigoEventShipPlaced:
      description: A ship is put on the board.
      type: object
      properties:
        type:
          type: string
          enum:
          - ship_placed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        x:
          type: integer
          minimum: 0
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - seat
      - type
      - x
      - y
    VigoEventShipSailed:
      description: A ship sails, and stops on `x`, `y`.
      type: object
      properties:
        type:
          type: string
          enum:
          - ship_sailed
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        direction:
          type: string
          enum:
          - north
          - east
          - south
          - west
          description: North is `y` - 1 and east is `x` + 1.
        distance:
          type: integer
          minimum: 0
          description: 'In squares: 1 to 6.'
          format: int64
        x:
          type: integer
          minimum: 0
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - direction
      - distance
      - seat
      - type
      - x
      - y
    VigoEventTileDiscarded:
      description: A player over the limit gives up a tile.
      type: object
      properties:
        type:
          type: string
          enum:
          - tile_discarded
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The tile, which leaves the game.
          $ref: '#/components/schemas/VigoTile'
      required:
      - seat
      - tile
      - type
    VigoEventTileTaken:
      description: A player takes the tile under their ship.
      type: object
      properties:
        type:
          type: string
          enum:
          - tile_taken
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The tile taken.
          $ref: '#/components/schemas/VigoTile'
      required:
      - seat
      - tile
      - type
    VigoEventTilesTurned:
      description: A ship or a wave turns tiles over.
      type: object
      properties:
        type:
          type: string
          enum:
          - tiles_turned
        tiles:
          type: array
          description: In the order turned.
          items:
            $ref: '#/components/schemas/VigoTurnedTile'
      required:
      - tiles
      - type
    VigoEventTurnEnded:
      description: A player's turn ends.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_ended
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        automatic:
          type: boolean
          description: It ended by itself, with nothing left to choose.
      required:
      - automatic
      - seat
      - type
    VigoEventTurnStarted:
      description: A player's turn begins.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        phase:
          type: string
          enum:
          - place
          - sail
          description: '`place` during set-up.'
      required:
      - phase
      - seat
      - type
    VigoEventWavePlayed:
      description: A wave runs along a row or a column.
      type: object
      properties:
        type:
          type: string
          enum:
          - wave_played
        seat:
          type: integer
          minimum: 0
          description: The player's seat.
          format: int64
        tile:
          description: The wave, which leaves the game.
          $ref: '#/components/schemas/VigoTile'
        line:
          type: string
          enum:
          - row
          - column
          description: Which way it runs.
        number:
          type: integer
          minimum: 0
          description: The row's `y` or the column's `x`.
          format: int64
      required:
      - line
      - number
      - seat
      - tile
      - type
    VigoJoinedMatch:
      description: The match and your seat in it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        seat:
          type: integer
          minimum: 0
          format: int64
        token:
          type:
          - string
          - 'null'
          description: 'Send it as `Authorization: Bearer`. Null if you were seated earlier without one.'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        state:
          $ref: '#/components/schemas/VigoState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/VigoMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seat
      - seats
      - seeded
      - seq
      - state
      - status
      - token
      - tournament
      - turn
      - turn_seconds
    VigoMatch:
      description: A match, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read or join the match.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry.
          format: int64
        hash:
          type: string
          description: The last entry's hash. Keep it to check later that the log is unchanged.
        seats:
          type: array
          description: They can be sent back as the `seats` of a new match.
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time for a turn, if there is a clock.
          format: int64
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The time to take a seat, if that is limited.
          format: int64
        tournament:
          type:
          - string
          - 'null'
          description: The id of the tournament that it is a part of.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        created_by:
          type:
          - string
          - 'null'
          description: The player whose key made it, or its tournament.
        parent:
          type:
          - string
          - 'null'
          description: In a fork, the id of the match that was forked.
        parent_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a fork, the last entry copied from its parent.
          format: int64
        rematch:
          type:
          - string
          - 'null'
          description: The id of the rematch, once somebody has asked for one.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        deadline:
          type:
          - integer
          - 'null'
          minimum: 0
          description: When this turn or `join_seconds` ends, in ms since the epoch.
          format: int64
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        state:
          $ref: '#/components/schemas/VigoState'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/VigoMove'
      required:
      - created_at
      - created_by
      - deadline
      - game
      - hash
      - id
      - join_seconds
      - legal_moves
      - listed
      - on_timeout
      - options
      - parent
      - parent_seq
      - rated
      - rematch
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tournament
      - turn
      - turn_seconds
    VigoMatchCommandCreate:
      description: Sets the match up.
      type: object
      properties:
        type:
          type: string
          enum:
          - create
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    VigoMatchCommandFork:
      description: Plays on as a new match.
      type: object
      properties:
        type:
          type: string
          enum:
          - fork
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    VigoMatchEventMatchCreated:
      description: The first event.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_created
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    VigoMatchEventMatchForked:
      description: A fork's first event after those copied from its parent.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_forked
        format:
          type: integer
          minimum: 0
          description: The log format that a reader of this event must know.
          format: int64
        match:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match's id.
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
        on_timeout:
          type: string
          enum:
          - random
          - forfeit
          description: Unless it is the default.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: If it has one.
        tournament:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The id of its tournament, if it has one.
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The SHA-256 of the match's 32 secret bytes, in hex.
        parent:
          type: string
          pattern: ^[a-z2-7]{24}$
          description: The match that was forked.
        parent_secret:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The secret that was in force at the entry before this one.
      required:
      - commitment
      - format
      - game
      - listed
      - match
      - options
      - parent
      - parent_secret
      - rated
      - rules
      - seats
      - seeded
      - turn_seconds
      - type
    VigoMove:
      oneOf:
      - $ref: '#/components/schemas/VigoMovePlace'
      - $ref: '#/components/schemas/VigoMoveSail'
      - $ref: '#/components/schemas/VigoMoveDolphin'
      - $ref: '#/components/schemas/VigoMoveWave'
      - $ref: '#/components/schemas/VigoMovePirate'
      - $ref: '#/components/schemas/VigoMoveAdd'
      - $ref: '#/components/schemas/VigoMoveBuild'
      - $ref: '#/components/schemas/VigoMoveDiscard'
      - $ref: '#/components/schemas/VigoMoveEndTurn'
      discriminator:
        propertyName: type
        mapping:
          place: '#/components/schemas/VigoMovePlace'
          sail: '#/components/schemas/VigoMoveSail'
          dolphin: '#/components/schemas/VigoMoveDolphin'
          wave: '#/components/schemas/VigoMoveWave'
          pirate: '#/components/schemas/VigoMovePirate'
          add: '#/components/schemas/VigoMoveAdd'
          build: '#/components/schemas/VigoMoveBuild'
          discard: '#/components/schemas/VigoMoveDiscard'
          end_turn: '#/components/schemas/VigoMoveEndTurn'
    VigoMoveAdd:
      description: Put a piece in the chest being built.
      type: object
      properties:
        type:
          type: string
          enum:
          - add
        tile:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a piece you hold.
          format: int64
      required:
      - tile
      - type
      additionalProperties: false
    VigoMoveBuild:
      description: Score the chest, with the held keys that match its locks.
      type: object
      properties:
        type:
          type: string
          enum:
          - build
      required:
      - type
      additionalProperties: false
    VigoMoveDiscard:
      description: Give up a tile when holding more than 9.
      type: object
      properties:
        type:
          type: string
          enum:
          - discard
        tile:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a tile you hold.
          format: int64
      required:
      - tile
      - type
      additionalProperties: false
    VigoMoveDolphin:
      description: Move to any square without a ship and take its tile.
      type: object
      properties:
        type:
          type: string
          enum:
          - dolphin
        x:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - type
      - x
      - y
      additionalProperties: false
    VigoMoveEndTurn:
      description: End your turn, after sailing and with 9 tiles or fewer.
      type: object
      properties:
        type:
          type: string
          enum:
          - end_turn
      required:
      - type
      additionalProperties: false
    VigoMovePirate:
      description: Take a tile from another player.
      type: object
      properties:
        type:
          type: string
          enum:
          - pirate
        seat:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The seat to rob.
          format: int64
        tile:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a tile that it holds.
          format: int64
      required:
      - seat
      - tile
      - type
      additionalProperties: false
    VigoMovePlace:
      description: Put your ship on a free square and take its tile.
      type: object
      properties:
        type:
          type: string
          enum:
          - place
        x:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - type
      - x
      - y
      additionalProperties: false
    VigoMoveSail:
      description: Turn over the tiles passed, and take the one reached.
      type: object
      properties:
        type:
          type: string
          enum:
          - sail
        direction:
          type: string
          enum:
          - north
          - east
          - south
          - west
          description: North is `y` - 1 and east is `x` + 1.
        distance:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'In squares: 1 to 6.'
          format: int64
      required:
      - direction
      - distance
      - type
      additionalProperties: false
    VigoMoveWave:
      description: Turn over every tile of a row or a column. Give one of the two.
      type: object
      properties:
        type:
          type: string
          enum:
          - wave
        row:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'A `y`: 0 to 8.'
          format: int64
        column:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 'An `x`: 0 to 11.'
          format: int64
      required:
      - type
      additionalProperties: false
    VigoNewMatch:
      description: The terms of a match.
      type: object
      properties:
        game:
          type: string
          enum:
          - vigo
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        seats:
          type: array
          description: In order of play.
          minItems: 2
          maxItems: 6
          items:
            $ref: '#/components/schemas/NewSeat'
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/VigoOptions'
          - type: 'null'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. No clock if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: A late turn is played by that AI level, or loses the match. `casual` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The match is aborted unless its seats are taken in this time.
        seed:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The same seed, moves and nonces give the same match. Whoever knows it can choose the dice, so it takes guest and AI seats only.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether `GET /v1/matches` shows it. True if left out.
      required:
      - game
      - seats
      additionalProperties: false
    VigoNewTournament:
      description: The terms of a tournament.
      type: object
      properties:
        game:
          type: string
          enum:
          - vigo
        rules:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1
          description: A version of the game's rules. The newest if left out.
        options:
          description: A null counts as left out.
          anyOf:
          - $ref: '#/components/schemas/VigoOptions'
          - type: 'null'
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: The seats at each table. `2` if left out.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type:
          - array
          - 'null'
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn. `60` if left out.
        join_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it. `60` if left out.
        on_timeout:
          type:
          - string
          - 'null'
          enum:
          - casual
          - random
          - forfeit
          - null
          description: What happens to a late turn. `forfeit` if left out.
        max_concurrent:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once. `1` if left out.
        listed:
          type:
          - boolean
          - 'null'
          description: Whether the lists and the feed show it and its matches. `true` if left out. It is false instead if `players` has a name that nobody has registered yet.
      required:
      - format
      - game
      - name
      additionalProperties: false
    VigoOptions:
      description: Vigo has no options.
      type: object
      properties: {}
      additionalProperties: false
    VigoOptionsInForce:
      description: Vigo has no options.
      type: object
      properties: {}
    VigoPlayer:
      description: One seat's ship, tiles and points.
      type: object
      properties:
        colour:
          type: string
          enum:
          - red
          - blue
          - green
          - yellow
          - white
          - purple
          description: Fixed by the seat.
        ship:
          description: Null until placed.
          anyOf:
          - $ref: '#/components/schemas/VigoSquare'
          - type: 'null'
        held:
          type: array
          description: In the order they came, with any in the chest being built.
          items:
            $ref: '#/components/schemas/VigoTile'
        score:
          type: integer
          description: 10 a sailboat, plus `chests`, `bonus` and `final_count`.
          format: int64
        sailboats:
          type: integer
          minimum: 0
          description: How many this player has taken.
          format: int64
        chests:
          type: array
          description: The points of each chest built.
          items:
            type: integer
            minimum: 0
            format: int64
        bonus:
          type: integer
          minimum: 0
          description: 60 for taking the sixth sailboat, else 0.
          format: int64
        final_count:
          type: integer
          description: The points for tiles held at the end; 0 until then.
          format: int64
      required:
      - bonus
      - chests
      - colour
      - final_count
      - held
      - sailboats
      - score
      - ship
    VigoSquare:
      description: A square of the board.
      type: object
      properties:
        x:
          type: integer
          minimum: 0
          description: 'The column: 0 to 11, from the west.'
          format: int64
        y:
          type: integer
          minimum: 0
          description: 'The row: 0 to 8, from the north.'
          format: int64
      required:
      - x
      - y
    VigoState:
      description: A position in Vigo.
      type: object
      properties:
        round:
          type: integer
          minimum: 0
          description: From 1; 0 is the set-up.
          format: int64
        idle_rounds:
          type: integer
          minimum: 0
          description: Rounds begun since a tile left the board. Play stops when a round ends with this at 12.
          format: int64
        phase:
          type: string
          enum:
          - place
          - sail
          - build
          - over
          description: '`build` is all of a turn after sailing.'
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The seat to move.
          format: int64
        board:
          type: array
          description: As `board[y][x]`; null where the tile is gone.
          items:
            type: array
            items:
              anyOf:
              - $ref: '#/components/schemas/VigoBoardTile'
              - type: 'null'
        players:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/VigoPlayer'
        event_played:
          type: boolean
          description: Whether an event has been played this turn.
        just_taken:
          description: Taken from the board by this turn's last move. An event may be played now.
          anyOf:
          - $ref: '#/components/schemas/VigoTile'
          - type: 'null'
        chest:
          type: array
          description: The pieces added so far to the chest being built.
          items:
            $ref: '#/components/schemas/VigoTile'
        out:
          type: array
          description: Played, built and discarded tiles and sailboats, in the order they left the game.
          items:
            $ref: '#/components/schemas/VigoTile'
        ranks:
          type:
          - array
          - 'null'
          description: By seat, once the game is over.
          items:
            type: integer
            minimum: 1
            format: int64
      required:
      - board
      - chest
      - event_played
      - idle_rounds
      - just_taken
      - out
      - phase
      - players
      - ranks
      - round
      - turn
    VigoTile:
      description: A tile that has left the board.
      type: object
      properties:
        id:
          type: integer
          minimum: 0
          description: 'The square the tile started on: `y` * 12 + `x`.'
          format: int64
        kind:
          type: string
          enum:
          - pirate
          - dolphin
          - wave
          - sailboat
          - red_key
          - blue_key
          - green_key
          - yellow_key
          - white_key
          - purple_key
          - red_lock
          - blue_lock
          - green_lock
          - yellow_lock
          - white_lock
          - purple_lock
          - red_piece
          - blue_piece
          - green_piece
          - yellow_piece
          - white_piece
          - purple_piece
          - empty
          - crown
          - necklace
          - diamond
          - ring
          - coin
          - goblet
          description: The game's `kinds` say what each is.
      required:
      - id
      - kind
    VigoTournament:
      description: A tournament, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Anybody who knows it can read the tournament.
        status:
          type: string
          enum:
          - open
          - running
          - finished
          - cancelled
        organiser:
          type: string
        game:
          type: string
          enum:
          - vigo
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: The tournament's name.
        format:
          type: string
          enum:
          - round-robin
          - swiss
        seats:
          type: integer
          minimum: 2
          description: The seats at each table.
          format: int64
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how often a round robin is played, by default once.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 1000
          description: Who may enter. By default, anybody.
          items:
            type: string
            minLength: 1
            maxLength: 64
            description: ''
        ai:
          type: array
          description: The AI levels that take part.
          items:
            type: string
            enum:
            - random
            - casual
            - expert
        starts_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000000000000
          description: When it starts by itself, in milliseconds since the epoch.
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time for a seat's whole turn.
        join_seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time to join a match, or forfeit it.
        on_timeout:
          type: string
          enum:
          - casual
          - random
          - forfeit
          description: What happens to a late turn.
        max_concurrent:
          type: integer
          minimum: 1
          maximum: 100
          description: How many matches an entrant has at once.
        listed:
          type: boolean
          description: Whether the lists and the feed show it and its matches.
        round:
          type: integer
          minimum: 0
          description: The round under way, from 1, or 0 before the first.
          format: int64
        entrants:
          type: array
          description: Those who are in it now. An AI level is like `ai:casual`.
          items:
            type: string
        progress:
          $ref: '#/components/schemas/TournamentProgress'
        cancel_reason:
          type:
          - string
          - 'null'
          description: One of organiser, operator, too_few_entrants, never_started, if it was cancelled.
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        seq:
          type: integer
          minimum: 0
          description: The `seq` of the last entry of its log.
          format: int64
        hash:
          type: string
          description: That entry's hash.
        options:
          description: Every option, defaults included.
          $ref: '#/components/schemas/VigoOptionsInForce'
      required:
      - ai
      - cancel_reason
      - created_at
      - entrants
      - format
      - game
      - hash
      - id
      - join_seconds
      - listed
      - max_concurrent
      - name
      - on_timeout
      - options
      - organiser
      - players
      - progress
      - round
      - rounds
      - rules
      - seats
      - seq
      - starts_at
      - status
      - turn_seconds
    VigoTurnedTile:
      description: A tile that has just been turned over.
      type: object
      properties:
        id:
          type: integer
          minimum: 0
          description: 'The square the tile started on: `y` * 12 + `x`.'
          format: int64
        kind:
          type: string
          enum:
          - pirate
          - dolphin
          - wave
          - sailboat
          - red_key
          - blue_key
          - green_key
          - yellow_key
          - white_key
          - purple_key
          - red_lock
          - blue_lock
          - green_lock
          - yellow_lock
          - white_lock
          - purple_lock
          - red_piece
          - blue_piece
          - green_piece
          - yellow_piece
          - white_piece
          - purple_piece
          - empty
          - crown
          - necklace
          - diamond
          - ring
          - coin
          - goblet
          description: The game's `kinds` say what each is.
        face_up:
          type: boolean
          description: How it lies now.
      required:
      - face_up
      - id
      - kind
    Webhook:
      description: Your webhook.
      type: object
      properties:
        url:
          type: string
        events:
          type: array
          minItems: 1
          items:
            type: string
            enum:
            - turn
            - invited
            - ended
        created_at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        pending:
          type: integer
          minimum: 0
          description: How many events have not been delivered yet.
          format: int64
        last_failure:
          anyOf:
          - $ref: '#/components/schemas/WebhookFailure'
          - type: 'null'
      required:
      - created_at
      - events
      - last_failure
      - pending
      - url
    WebhookEvent:
      description: The body of a delivery.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn
          - invited
          - ended
        timestamp:
          type: string
          description: When it happened, in ISO 8601.
        data:
          $ref: '#/components/schemas/WebhookEventData'
      required:
      - data
      - timestamp
      - type
    WebhookEventData:
      description: The match at that moment.
      type: object
      properties:
        match:
          type: string
          description: The match's id.
        game:
          type: string
        seat:
          type: integer
          minimum: 0
          description: Your seat.
          format: int64
        seq:
          type: integer
          minimum: 0
          format: int64
        status:
          type: string
          enum:
          - waiting
          - playing
          - scoring
          - finished
          - aborted
        continued:
          type: boolean
          description: '`turn`: whether it was your turn before this entry too.'
        result:
          $ref: '#/components/schemas/Result'
      required:
      - game
      - match
      - seat
      - seq
      - status
    WebhookFailure:
      description: A failed attempt.
      type: object
      properties:
        at:
          type: integer
          minimum: 0
          description: Milliseconds since the epoch.
          format: int64
        reason:
          type: string
          description: The cause, for a person to read.
      required:
      - at
      - reason
    Withdrawal:
      description: Withdraws all your tickets that match. The body that created a ticket is accepted.
      type: object
      properties:
        game:
          type:
          - string
          - 'null'
          enum:
          - deep-sea
          - star-of-africa
          - sunken-city
          - vigo
          - null
        rules:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          format: int64
        seats:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          format: int64
        ticket:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{1,256}$
        fill_after:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          format: int64
        fill_level:
          type:
          - string
          - 'null'
          enum:
          - random
          - casual
          - expert
          - null
      additionalProperties: false
    Withdrawn:
      description: A ticket that was already being seated is not withdrawn, and still gives its match.
      type: object
      properties:
        withdrawn:
          type: integer
          minimum: 0
          description: How many tickets were withdrawn.
          format: int64
      required:
      - withdrawn

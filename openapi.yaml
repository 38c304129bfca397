openapi: 3.1.0
info:
  title: Doubloon
  version: 0.1.0
  description: 'A board game server for clients and bots. Create a match, then send one of its `legal_moves` with your seat''s token until it is `finished`.


    A body is read as JSON whatever its Content-Type. Unknown fields in a request are refused; replies may gain fields. Errors are RFC 9457 problem documents with a stable `code`. Where several apply, the first of these wins: `not_found`, `unauthorized`, `invalid_request`, a retry or `stale_seq`, `match_over`, `not_your_turn`, `illegal_move`.'
servers:
- url: /
tags:
- name: games
  description: What can be played here.
- name: matches
  description: Set a match up, find it and read it. Its id is all that reading needs.
- name: playing
  description: Take a seat and play it.
- name: logs
  description: The log is the only truth about a match, and it holds no secrets.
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
                  designers: Jun Sasaki and Goro Sasaki
                  summary: Dive for treasure on one shared tank of air, and be back before it runs out.
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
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
      summary: Get a game's schemas and fixed data
      security: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          enum:
          - deep-sea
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
                designers: Jun Sasaki and Goro Sasaki
                summary: Dive for treasure on one shared tank of air, and be back before it runs out.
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
      security: []
      parameters:
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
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
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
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
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
        name: game
        schema:
          type: string
          enum:
          - deep-sea
        required: false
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
      - in: query
        name: limit
        description: The most matches.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{13}-[a-z2-7]{24}$
        required: false
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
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
                  listed: true
                  rated: false
                  seeded: false
                  created_at: 1798156800000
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
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
              schema:
                type: string
              example: '1'
  /v1/matches/{id}:
    get:
      tags:
      - matches
      operationId: get_match
      summary: Get a match, now, earlier or once it has moved on
      description: A token is needed only to wait for your own turn.
      security:
      - {}
      - seatToken: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: at
        description: The match as it was after this entry. Not with `after` or `wait`.
        schema:
          type: integer
          minimum: 0
          format: int64
        required: false
      - in: query
        name: after
        description: 'With `wait`: answer as soon as the match is past this entry.'
        schema:
          type: integer
          minimum: -1
          format: int64
        required: false
      - in: query
        name: wait
        description: The most seconds to wait for `after`, or else for your turn (with a token) or the end. When they run out, the answer is the match as it is.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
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
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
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
              schema:
                type: string
              example: Bearer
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
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/join:
    post:
      tags:
      - playing
      operationId: join_match
      summary: Take the first open seat
      description: Bring your own `token`, and you can safely send the request again if its reply is lost.
      security: []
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
          description: The match and your place in it.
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
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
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
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: k7qxw2m4tj5ha3nrd6vyb2ce
      - in: query
        name: wait
        description: The most seconds to hold the reply until it is your turn again, or the end.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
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
          description: The match and what has happened to it.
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
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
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
                - The dice show 2 and 3. Ada swims 5 down to space 5.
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
              schema:
                type: string
              example: Bearer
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
              schema:
                type: string
              example: '1'
  /v1/matches/{id}/resign:
    post:
      tags:
      - playing
      operationId: resign
      summary: Resign
      description: Your seat ranks last, and an AI plays it on while two others remain; with one left, the match finishes at once. Of two who resign, the later ranks higher. A waiting match is aborted. Resigning again while the match goes on changes nothing, and gives no `entries`.
      security:
      - seatToken: []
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
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Resignation'
            example: {}
      responses:
        '200':
          description: The match and what has happened to it.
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
                listed: true
                rated: false
                seeded: false
                created_at: 1798156800000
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
              schema:
                type: string
              example: Bearer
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
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
          format: int64
        required: false
      - in: query
        name: limit
        description: The most entries, in a JSON reply.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: text
        description: Adds `labels`, one per legal move, and `texts`, one per entry.
        schema:
          type: boolean
          default: false
        required: false
      - in: header
        name: Last-Event-ID
        description: Resumes a stream after this entry. It overrides `after`.
        schema:
          type: integer
          minimum: -1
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
            text/event-stream:
              schema:
                type: string
              example: 'id: 2

                data: {"seq":2,"at":1798156802000,"seat":0,"by":"player","command":{"type":"roll","direction":"down"},"nonce":"","draws":[[3,1],[3,2]],"events":[{"type":"dice_rolled","dice":[2,3]},{"type":"diver_swam","seat":0,"direction":"down","steps":5,"position":5}],"prev":"5a040ab2fac254e6ef33d4fce1a60e29bb3422348c4036562a80ca2819203feb","hash":"be880fa80c621b4947830b8f87ff7405f2eb9aa845d4296d4701ff0d24911ced"}


                : heartbeat


                '
        '204':
          description: A stream was asked for from the end of a match that is over.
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
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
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
          description: All is well.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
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
      summary: Check that the store and a worker are reachable
      security: []
      responses:
        '200':
          description: All is well.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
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
              schema:
                type: string
              example: '1'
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
                type: string
              example: 'openapi: 3.1.0

                '
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                method_not_allowed:
                  $ref: '#/components/examples/method_not_allowed'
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
  examples:
    malformed_json:
      summary: malformed_json
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed_json
        detail: 'The body is not valid JSON: expecting value at line 1, column 10.'
    malformed_request:
      summary: malformed_request
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed_request
        detail: The body was cut off, or its chunks are broken.
    unauthorized:
      summary: unauthorized
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthorized
        detail: This token is for no seat of this match.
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
        detail: 'The store does not answer, so what you sent may or may not have been saved. Send it again: a move with its `seq` and a join with its `token` count only once.'
  schemas:
    ChangedMatch:
      description: The match and what has happened to it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. It is all that reading or joining the match needs.
        game:
          type: string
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
          description: The last entry's.
          format: int64
        hash:
          type: string
          description: The last entry's. Keep it to check later that the log is the one you saw.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        options:
          $ref: '#/components/schemas/Options'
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
          description: Null, as this version has no turn clocks.
          format: int64
        state:
          $ref: '#/components/schemas/State'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/Move'
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        entries:
          type: array
          description: From your own entry to the last.
          items:
            $ref: '#/components/schemas/Entry'
        texts:
          type: array
          description: 'With `text`: one per entry.'
          items:
            type: string
      required:
      - created_at
      - deadline
      - entries
      - game
      - hash
      - id
      - legal_moves
      - listed
      - options
      - rated
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - turn
    Command:
      description: A move, or a command to the match.
      anyOf:
      - $ref: '#/components/schemas/MatchCommand'
      - $ref: '#/components/schemas/DeepSeaMove'
    CreatedMatch:
      description: The new match and its tokens, which are never shown again.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. It is all that reading or joining the match needs.
        game:
          type: string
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
          description: The last entry's.
          format: int64
        hash:
          type: string
          description: The last entry's. Keep it to check later that the log is the one you saw.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        options:
          $ref: '#/components/schemas/Options'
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
          description: Null, as this version has no turn clocks.
          format: int64
        state:
          $ref: '#/components/schemas/State'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/Move'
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
      required:
      - created_at
      - deadline
      - game
      - hash
      - id
      - legal_moves
      - listed
      - options
      - rated
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - tokens
      - turn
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
    DeepSeaEvent:
      oneOf:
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
    DeepSeaOptions:
      description: House rules for Deep Sea Adventure.
      type: object
      properties:
        must_carry_to_turn:
          type: boolean
          default: false
          description: Forbids turning back empty-handed while a free space lies deeper.
      additionalProperties: false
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
      description: One accepted command and all that it brought about.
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
          description: The last nonce that a mover sent.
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
      anyOf:
      - $ref: '#/components/schemas/MatchEvent'
      - $ref: '#/components/schemas/DeepSeaEvent'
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
          description: The version of the rules under which new matches are played.
          format: int64
        designers:
          type: string
        summary:
          type: string
        schemas:
          $ref: '#/components/schemas/GameSchemas'
        data:
          type: object
          description: What no match changes, such as the map.
          additionalProperties: {}
      required:
      - data
      - designers
      - id
      - max_seats
      - min_seats
      - name
      - rules
      - schemas
      - summary
    GameSchemas:
      description: JSON Schemas, each complete in itself.
      type: object
      properties:
        options:
          type: object
          description: Of a match's `options`.
          additionalProperties: {}
        move:
          type: object
          description: Of a move.
          additionalProperties: {}
        event:
          type: object
          description: Of the game's own events.
          additionalProperties: {}
        state:
          type: object
          description: Of a match's `state`.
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
          description: The version of the rules under which new matches are played.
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
      description: All is well.
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    Join:
      description: Who joins.
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: Shown to everybody. Spaces around it are dropped.
        token:
          type:
          - string
          - 'null'
          pattern: ^[!-~]{32,256}$
          description: A random token of your own. Sending it again is a retry, and takes no second seat.
      additionalProperties: false
    JoinedMatch:
      description: The match and your place in it.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. It is all that reading or joining the match needs.
        game:
          type: string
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
          description: The last entry's.
          format: int64
        hash:
          type: string
          description: The last entry's. Keep it to check later that the log is the one you saw.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        options:
          $ref: '#/components/schemas/Options'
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
          description: Null, as this version has no turn clocks.
          format: int64
        state:
          $ref: '#/components/schemas/State'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/Move'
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
          type: string
          description: 'Send it as `Authorization: Bearer`.'
      required:
      - created_at
      - deadline
      - game
      - hash
      - id
      - legal_moves
      - listed
      - options
      - rated
      - result
      - rules
      - seat
      - seats
      - seeded
      - seq
      - state
      - status
      - token
      - turn
    Match:
      description: A match, the same for everybody.
      type: object
      properties:
        id:
          type: string
          description: Unguessable. It is all that reading or joining the match needs.
        game:
          type: string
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
          description: The last entry's.
          format: int64
        hash:
          type: string
          description: The last entry's. Keep it to check later that the log is the one you saw.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        options:
          $ref: '#/components/schemas/Options'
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
          description: Null, as this version has no turn clocks.
          format: int64
        state:
          $ref: '#/components/schemas/State'
        legal_moves:
          type: array
          description: Each can be sent back as `move` unchanged.
          items:
            $ref: '#/components/schemas/Move'
        labels:
          type: array
          description: 'With `text`: one per legal move.'
          items:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
      required:
      - created_at
      - deadline
      - game
      - hash
      - id
      - legal_moves
      - listed
      - options
      - rated
      - result
      - rules
      - seats
      - seeded
      - seq
      - state
      - status
      - turn
    MatchCommand:
      oneOf:
      - $ref: '#/components/schemas/MatchCommandCreate'
      - $ref: '#/components/schemas/MatchCommandJoin'
      - $ref: '#/components/schemas/MatchCommandResign'
      - $ref: '#/components/schemas/MatchCommandScore'
      discriminator:
        propertyName: type
        mapping:
          create: '#/components/schemas/MatchCommandCreate'
          join: '#/components/schemas/MatchCommandJoin'
          resign: '#/components/schemas/MatchCommandResign'
          score: '#/components/schemas/MatchCommandScore'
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
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          $ref: '#/components/schemas/Options'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          format: int64
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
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
    MatchCommandJoin:
      description: Takes an open seat.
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
    MatchEvent:
      oneOf:
      - $ref: '#/components/schemas/MatchEventMatchCreated'
      - $ref: '#/components/schemas/MatchEventSeatJoined'
      - $ref: '#/components/schemas/MatchEventMatchStarted'
      - $ref: '#/components/schemas/MatchEventSeatResigned'
      - $ref: '#/components/schemas/MatchEventMatchFinished'
      - $ref: '#/components/schemas/MatchEventMatchAborted'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/MatchEventMatchCreated'
          seat_joined: '#/components/schemas/MatchEventSeatJoined'
          match_started: '#/components/schemas/MatchEventMatchStarted'
          seat_resigned: '#/components/schemas/MatchEventSeatResigned'
          match_finished: '#/components/schemas/MatchEventMatchFinished'
          match_aborted: '#/components/schemas/MatchEventMatchAborted'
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
          description: The 32 bytes from which every draw came, in hex.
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
          description: The log's.
          format: int64
        match:
          type: string
          description: The match's id.
        game:
          type: string
        rules:
          type: integer
          minimum: 0
          description: The version of the game's rules.
          format: int64
        options:
          $ref: '#/components/schemas/Options'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          format: int64
        listed:
          type: boolean
        rated:
          type: boolean
        seeded:
          type: boolean
        commitment:
          type: string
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
          description: The 32 bytes from which every draw came, in hex.
      required:
      - result
      - secret
      - type
    MatchEventMatchStarted:
      description: No seat is left to join.
      type: object
      properties:
        type:
          type: string
          enum:
          - match_started
      required:
      - type
    MatchEventSeatJoined:
      description: An open seat is taken.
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
      required:
      - seat
      - type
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
      anyOf:
      - $ref: '#/components/schemas/DeepSeaMove'
    NewMatch:
      description: The terms of a match.
      type: object
      properties:
        game:
          type: string
          enum:
          - deep-sea
        seats:
          type: array
          description: In order of play, as many as the game allows.
          items:
            $ref: '#/components/schemas/NewSeat'
        options:
          anyOf:
          - $ref: '#/components/schemas/Options'
          - type: 'null'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'For turn clocks, which this version does not have: null only.'
          format: int64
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
          description: The `seq` of the match that the move was chosen from. It makes a retry safe.
          format: int64
        nonce:
          type:
          - string
          - 'null'
          pattern: ^[ -~]{0,64}$
          description: Goes into the draws of this entry and later ones, so that the server cannot have chosen its secret to suit them.
      required:
      - move
      additionalProperties: false
    NewSeat:
      oneOf:
      - $ref: '#/components/schemas/NewSeatGuest'
      - $ref: '#/components/schemas/NewSeatAi'
      - $ref: '#/components/schemas/NewSeatOpen'
      discriminator:
        propertyName: kind
        mapping:
          guest: '#/components/schemas/NewSeatGuest'
          ai: '#/components/schemas/NewSeatAi'
          open: '#/components/schemas/NewSeatOpen'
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
          - null
          description: '`casual` if left out.'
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
      required:
      - kind
      additionalProperties: false
    NewSeatOpen:
      description: Kept for whoever joins.
      type: object
      properties:
        kind:
          type: string
          enum:
          - open
      required:
      - kind
      additionalProperties: false
    Options:
      description: The options of the match's game.
      anyOf:
      - $ref: '#/components/schemas/DeepSeaOptions'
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
          description: '`stale_seq`: where the match is now.'
          format: int64
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          description: '`not_your_turn`: the seat to move.'
          format: int64
      required:
      - code
      - detail
      - status
      - title
      - type
    Resignation:
      description: 'Empty: the token says who resigns.'
      type: object
      properties: {}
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
      required:
      - ranks
      - scores
      - winners
    Seat:
      description: Who plays a seat.
      type: object
      properties:
        kind:
          type: string
          description: '`guest`, `ai` or `open`.'
        name:
          type: string
          description: A guest's name, if they gave one.
        level:
          type: string
          description: An AI's level.
        resigned:
          type: boolean
          description: Present, and true, once the seat has resigned.
      required:
      - kind
    State:
      description: A position in the match's game.
      anyOf:
      - $ref: '#/components/schemas/DeepSeaState'

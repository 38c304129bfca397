import java.math.BigDecimal;
import java.util.*;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Plays one match. The test makes a copy of this class for each game, with its names. */
public class DeepSeaPlay extends Program {
  public static void main(String[] arguments) throws Exception {
    new DeepSeaPlay(arguments[0]).play();
  }

  DeepSeaPlay(String url) {
    super(url);
  }

  DeepSeaCreatedMatch create(List<NewSeat> seats) throws ApiException {
    var terms = new DeepSeaNewMatch().game(DeepSeaNewMatch.GameEnum.DEEP_SEA).seats(seats).seed("generated");
    return read(new MatchesApi(client).createMatch(new NewMatch(terms), null, null)).getDeepSeaCreatedMatch();
  }

  DeepSeaMatch get(String id, Long after) throws ApiException {
    var wait = after == null ? null : new BigDecimal(30);
    return read(new MatchesApi(client).getMatch(id, null, after, wait, null)).getDeepSeaMatch();
  }

  void play() throws Exception {
    var created = create(guests());
    var id = created.getId();
    var match = get(id, null);
    while (match.getStatus() != DeepSeaMatch.StatusEnum.FINISHED) {
      long seq = match.getSeq();
      if (match.getTurn() != null) {
        List<DeepSeaMove> legal = match.getLegalMoves();
        var move = mapper.convertValue(legal.get((int) (seq * 7919 % legal.size())), Move.class);
        var token = bearer(created.getTokens().get(match.getTurn().intValue()));
        var body = new NewMove().move(move).seq(seq);
        read(new PlayingApi(client).makeMove(id, body, null, null, null, token)).getDeepSeaChangedMatch();
      }
      match = get(id, seq);
    }
    var entries = new ArrayList<Entry>();
    while (entries.size() <= match.getSeq()) {
      entries.addAll(read(new LogsApi(client).getEvents(id, entries.size() - 1L, null, null, null, null)).getEntries());
    }
    var again = create(match.getSeats().stream().map(it -> mapper.convertValue(it, NewSeat.class)).toList());
    print(Map.of("match", match, "entries", entries, "seats", again.getSeats(), "classes", classes));
  }
}

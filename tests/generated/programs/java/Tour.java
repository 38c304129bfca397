import java.math.BigDecimal;
import java.util.*;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Tour extends Program {
  public static void main(String[] arguments) throws Exception {
    new Tour(arguments[0]).tour(arguments[0]);
  }

  Tour(String url) {
    super(url);
  }

  List<Object> webhook(String url) throws ApiException {
    var key = bearer(new PlayersApi(client).registerPlayer(new NewPlayer().name("Ada")).getKey());
    var webhooks = new WebhooksApi(client);
    var terms = new NewWebhook().url(url + "/healthz").addEventsItem(NewWebhook.EventsEnum.ENDED);
    var secret = webhooks.setWebhook(terms, key).getSecret();
    var webhook = webhooks.getWebhook(key);
    webhooks.deleteWebhook(key);
    try {
      return List.of(webhooks.getWebhook(key));
    } catch (ApiException gone) {
      return List.of(webhook.getUrl(), webhook.getEvents().get(0), secret.substring(0, 6), gone.getCode());
    }
  }

  void tour(String url) throws Exception {
    var match = new DeepSeaPlay(url).create(guests());
    var id = match.getId();
    var token = bearer(match.getTokens().get(0));
    var playing = new PlayingApi(client);
    var receipts = new ReceiptsApi(client);
    var move = new NewMove().move(mapper.convertValue(match.getLegalMoves().get(0), Move.class));
    var moved = playing.makeMove(id, move, null, null, true, token).getDeepSeaChangedMatch();
    playing.resignMatch(id, null, Map.of(), token);
    var rematch = playing.rematch(id, null, Map.of(), token).getDeepSeaJoinedMatch();
    var pending = new AnalysisApi(client).getAnalysis(id, null).getPendingAnalysis();
    var ready = new AnalysisApi(client).getAnalysis(id, new BigDecimal(60)).getAnalysis();
    print(Map.of(
        "id", id,
        "rematch", List.of(rematch.getId(), rematch.getSeat()),
        "receipts", List.of(moved.getReceipt(), receipts.getReceipt(id, null).getReceipt()),
        "keys", receipts.getPublicKeys(),
        "feed", new FeedApi(client).getFeed(null, null, 3, null).getItems(),
        "analysis", List.of(pending.getStatus(), ready.getStatus()),
        "log", new LogsApi(client).getLog(id),
        "webhook", webhook(url)));
  }
}

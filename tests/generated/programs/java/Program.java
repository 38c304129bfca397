import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import java.util.*;
import org.openapitools.client.ApiClient;
import org.openapitools.client.model.*;

/** A program that prints a part of the report that reports.py describes. */
abstract class Program {
  final ApiClient client = new ApiClient();
  final ObjectMapper mapper = client.getObjectMapper();
  /** The classes of all the objects in the replies that were `read`. */
  final Set<String> classes = new TreeSet<>();

  private final ObjectMapper recorder = client.getObjectMapper();

  Program(String url) {
    client.updateBaseUri(url);
    recorder.registerModule(new SimpleModule().setSerializerModifier(new BeanSerializerModifier() {
      @Override
      public JsonSerializer<?> modifySerializer(SerializationConfig config, BeanDescription bean, JsonSerializer<?> it) {
        classes.add(bean.getBeanClass().getSimpleName());
        return it;
      }
    }));
  }

  <Reply> Reply read(Reply reply) {
    recorder.valueToTree(reply);
    return reply;
  }

  void print(Object report) throws Exception {
    System.out.println(mapper.writeValueAsString(report));
  }

  static List<NewSeat> guests() {
    var kind = NewSeatGuest.KindEnum.GUEST;
    return List.of(new NewSeat(new NewSeatGuest().kind(kind).name("Ada")), new NewSeat(new NewSeatGuest().kind(kind)));
  }

  static Map<String, String> bearer(String token) {
    return Map.of("Authorization", "Bearer " + token);
  }
}

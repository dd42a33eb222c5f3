package dev.firesteel.monitoring.ui;

import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.status.Redaction;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Starts JSON documents, and sends them. */
public final class Json {
  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static <T> ArrayNode array(Collection<T> items, Function<T, JsonNode> form) {
    return JsonNodeFactory.instance.arrayNode().addAll(items.stream().map(form).toList());
  }

  /** Spark's form of custom resources: {@code {"gpu":{"name":"gpu","addresses":["0"]}}}. */
  public static ObjectNode resources(Map<String, List<String>> resources) {
    ObjectNode json = object();
    new TreeMap<>(resources)
        .forEach(
            (name, addresses) ->
                json.putObject(name).put("name", name).putPOJO("addresses", addresses));
    return json;
  }

  public static HttpResponse response(JsonNode document) {
    return HttpResponse.json(Redaction.withoutPasswordsInUrls(document.toPrettyString()));
  }
}

package dev.firesteel.deploy.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.core.driver.Driver;
import dev.firesteel.deploy.protocol.DriverDescription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.StreamReadFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.DeserializationFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.json.JsonMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * The body of a {@code create} request.
 *
 * @param unknownFields those that were ignored
 */
public record CreateRequest(DriverDescription driver, List<String> unknownFields) {
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final String ACTION = "CreateSubmissionRequest";

  public static String toJson(DriverDescription driver) {
    ObjectNode body = JSON.createObjectNode();
    body.put("action", ACTION).put("clientSparkVersion", Driver.SPARK_VERSION);
    body.put("appResource", driver.jar()).put("mainClass", driver.mainClass());
    driver.arguments().forEach(body.putArray("appArgs")::add);
    driver.environment().forEach(body.putObject("environmentVariables")::put);
    driver.settings().forEach(body.putObject("sparkProperties")::put);
    return body.toString();
  }

  /** Throws an {@link IllegalArgumentException} that says what is wrong. */
  static CreateRequest parse(String text) {
    ObjectNode body = read(text);
    String action = text(take(body, "action"), "action");
    if (!action.equals(ACTION)) {
      throw new IllegalArgumentException("action is " + action + ", and has to be " + ACTION + ".");
    }
    text(take(body, "clientSparkVersion"), "clientSparkVersion");
    String jar = text(take(body, "appResource"), "appResource");
    String mainClass = text(take(body, "mainClass"), "mainClass");
    if (mainClass.isBlank()) {
      throw new IllegalArgumentException("mainClass is empty.");
    }
    List<String> arguments = body.hasNonNull("appArgs") ? list(body, "appArgs") : List.of();
    Map<String, String> environment =
        body.hasNonNull("environmentVariables") ? map(body, "environmentVariables") : Map.of();
    for (String name : environment.keySet()) {
      if (name.isEmpty() || name.contains("=")) {
        throw new IllegalArgumentException("'" + name + "' cannot name an environment variable.");
      }
    }
    Map<String, String> settings = map(body, "sparkProperties");
    List<String> unknown = new ArrayList<>();
    body.remove(List.of("appArgs", "environmentVariables"));
    body.fieldNames().forEachRemaining(unknown::add);
    return new CreateRequest(
        new DriverDescription(jar, mainClass, arguments, settings, environment), unknown);
  }

  private static ObjectNode read(String text) {
    try {
      // As bytes, so that Jackson skips a byte order mark.
      if (JSON.readTree(text.getBytes(UTF_8)) instanceof ObjectNode body) {
        return body;
      }
      throw new IllegalArgumentException("The body has to be a JSON object.");
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static JsonNode take(ObjectNode body, String field) {
    if (!body.hasNonNull(field)) {
      throw new IllegalArgumentException(field + " is missing.");
    }
    return body.remove(field);
  }

  /** People leave the quotes off numbers and booleans. */
  private static String text(JsonNode value, String place) {
    if (!value.isValueNode() || value.isNull()) {
      throw new IllegalArgumentException(place + " has to be a string.");
    }
    return withoutNul(value.asText(), place);
  }

  private static String withoutNul(String text, String place) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(place + " holds a NUL, which no process can be given.");
    }
    return text;
  }

  private static List<String> list(ObjectNode body, String field) {
    JsonNode array = take(body, field);
    if (!array.isArray()) {
      throw new IllegalArgumentException(field + " has to be an array of strings.");
    }
    return array.valueStream().map(item -> text(item, "An item of " + field)).toList();
  }

  private static Map<String, String> map(ObjectNode body, String field) {
    JsonNode object = take(body, field);
    if (!object.isObject()) {
      throw new IllegalArgumentException(field + " has to be an object of strings.");
    }
    Map<String, String> values = new TreeMap<>();
    object.forEachEntry(
        (key, value) -> values.put(withoutNul(key, field), text(value, key + " in " + field)));
    return values;
  }
}

package dev.firesteel.core.env;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/** Spark's formats of a resources file and of a discovery script's output. */
final class ResourceJson {
  private static final String FILE_FORM =
      "[{\"id\":{\"componentName\":\"spark.worker\",\"resourceName\":\"gpu\"},\"addresses\":[\"0\"]}]";
  private static final String SCRIPT_FORM = "{\"name\":\"gpu\",\"addresses\":[\"0\"]}";

  private ResourceJson() {}

  /**
   * The addresses that a resources file gives to a component, such as {@code spark.worker}, by
   * resource.
   */
  static Map<String, List<String>> readFile(byte[] json, String component) throws IOException {
    if (!(parse(json, FILE_FORM) instanceof List<?> entries)) {
      throw unlike(FILE_FORM);
    }
    Map<String, List<String>> resources = new TreeMap<>();
    for (Object entry : entries) {
      Object id = field(entry, "id");
      if (!(field(id, "componentName") instanceof String owner
          && field(id, "resourceName") instanceof String name)) {
        throw unlike(FILE_FORM);
      }
      if (owner.equals(component) && resources.put(name, addressesIn(entry, FILE_FORM)) != null) {
        throw new IOException("it lists the resource \"" + name + "\" twice.");
      }
    }
    return resources;
  }

  /** The addresses in a discovery script's output, which must be about this resource. */
  static List<String> readDiscovered(byte[] json, String resource) throws IOException {
    Object found = parse(json, SCRIPT_FORM);
    if (!(field(found, "name") instanceof String name)) {
      throw unlike(SCRIPT_FORM);
    }
    if (!name.equals(resource)) {
      throw new IOException("it describes \"" + name + "\" instead of " + resource + ".");
    }
    return addressesIn(found, SCRIPT_FORM);
  }

  private static List<String> addressesIn(Object entry, String form) throws IOException {
    if (!(field(entry, "addresses") instanceof List<?> listed)) {
      throw unlike(form);
    }
    Set<String> addresses = new LinkedHashSet<>();
    for (Object address : listed) {
      if (!(address instanceof String || address instanceof BigInteger)) {
        throw unlike(form);
      }
      if (!addresses.add(address.toString())) {
        throw new IOException("it lists the address \"" + address + "\" twice.");
      }
    }
    return List.copyOf(addresses);
  }

  private static Object parse(byte[] json, String form) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      Object value = parser.nextToken() == null ? null : valueAt(parser);
      if (value == null || parser.nextToken() != null) {
        throw unlike(form);
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new IOException("expected JSON like " + form + ". " + e.getOriginalMessage(), e);
    }
  }

  /** A map, list, string or whole number. Any other value is given as its token. */
  private static Object valueAt(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> fields = new TreeMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          fields.put(name, valueAt(parser));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(valueAt(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> parser.getBigIntegerValue();
      default -> parser.currentToken();
    };
  }

  private static @Nullable Object field(@Nullable Object value, String name) {
    return value instanceof Map<?, ?> fields ? fields.get(name) : null;
  }

  private static IOException unlike(String form) {
    return new IOException("expected JSON like " + form + ".");
  }
}

package dev.firesteel.deploy.resources;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firesteel.core.env.ResourceJson;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Spark's formats of a resources file and of a discovery script's output. */
public final class JacksonResourceJson implements ResourceJson {
  private static final String FILE_FORM =
      "[{\"id\":{\"componentName\":\"spark.worker\",\"resourceName\":\"gpu\"},\"addresses\":[\"0\"]}]";
  private static final String SCRIPT_FORM = "{\"name\":\"gpu\",\"addresses\":[\"0\"]}";

  @Override
  public Map<String, List<String>> readFile(byte[] json, String component) throws IOException {
    JsonNode entries = parse(json, FILE_FORM);
    require(entries.isArray(), FILE_FORM);
    Map<String, List<String>> resources = new TreeMap<>();
    for (JsonNode entry : entries) {
      JsonNode owner = entry.at("/id/componentName");
      JsonNode name = entry.at("/id/resourceName");
      require(owner.isTextual() && name.isTextual(), FILE_FORM);
      if (owner.asText().equals(component)
          && resources.put(name.asText(), addressesIn(entry, FILE_FORM)) != null) {
        throw new IOException("it lists the resource " + name + " twice.");
      }
    }
    return resources;
  }

  @Override
  public List<String> readDiscovered(byte[] json, String resource) throws IOException {
    JsonNode found = parse(json, SCRIPT_FORM);
    require(found.path("name").isTextual(), SCRIPT_FORM);
    if (!found.path("name").asText().equals(resource)) {
      throw new IOException("it describes " + found.path("name") + " instead of " + resource + ".");
    }
    return addressesIn(found, SCRIPT_FORM);
  }

  private static JsonNode parse(byte[] json, String form) throws IOException {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(json);
    } catch (JsonProcessingException e) {
      throw new IOException("expected JSON like " + form + ". " + e.getOriginalMessage(), e);
    }
  }

  private static List<String> addressesIn(JsonNode entry, String form) throws IOException {
    require(entry.path("addresses").isArray(), form);
    Set<String> addresses = new LinkedHashSet<>();
    for (JsonNode address : entry.path("addresses")) {
      require(address.isTextual() || address.isIntegralNumber(), form);
      if (!addresses.add(address.asText())) {
        throw new IOException("it lists the address " + address + " twice.");
      }
    }
    return List.copyOf(addresses);
  }

  private static void require(boolean wellFormed, String form) throws IOException {
    if (!wellFormed) {
      throw new IOException("expected JSON like " + form + ".");
    }
  }
}

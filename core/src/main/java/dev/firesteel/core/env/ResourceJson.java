package dev.firesteel.core.env;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads the JSON that lists custom resources. It is found by {@link java.util.ServiceLoader}. */
public interface ResourceJson {
  /**
   * The addresses that a resources file gives to a component, such as {@code spark.worker}, by
   * resource.
   */
  Map<String, List<String>> readFile(byte[] json, String component) throws IOException;

  /** The addresses in a discovery script's output, which must be about this resource. */
  List<String> readDiscovered(byte[] json, String resource) throws IOException;
}

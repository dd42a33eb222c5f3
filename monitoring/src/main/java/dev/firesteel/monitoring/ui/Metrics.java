package dev.firesteel.monitoring.ui;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.lang3.ArrayUtils;

/** Prometheus's text format. Samples of one name stay together, as the format demands. */
public final class Metrics {
  private final Map<String, StringBuilder> families = new LinkedHashMap<>();

  /** Spark gives each gauge twice, and dashboards use either name. */
  public Metrics gauge(String name, long value, String... labelsAndValues) {
    String[] labels = ArrayUtils.insert(0, labelsAndValues, "type", "gauges");
    return sample(name + "_Number", value, labels).sample(name + "_Value", value, labels);
  }

  public Metrics sample(String name, Number value, String... labelsAndValues) {
    String family = "metrics_" + name.replaceAll("[^a-zA-Z0-9]", "_");
    StringJoiner labels = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < labelsAndValues.length; i += 2) {
      labels.add(labelsAndValues[i] + "=\"" + escape(labelsAndValues[i + 1]) + "\"");
    }
    families
        .computeIfAbsent(family, absent -> new StringBuilder())
        .append(family + labels + " " + value + "\n");
    return this;
  }

  String text() {
    return String.join("", families.values());
  }

  private static String escape(String value) {
    return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }
}

package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.status.Environment;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Table;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The driver's JVM, settings and class path, with credentials hidden. */
record EnvironmentPage(Environment environment) {
  Page page() {
    return Page.of(
        "Environment",
        Facts.line()
            .add("Spark API", environment.sparkVersion())
            .add("Java", jvm(Environment.JAVA_VERSION))
            .add("Java home", jvm(Environment.JAVA_HOME)),
        table("Settings", environment.settings()),
        table("System properties", environment.systemProperties()),
        new Table<>("Class path", environment.classPath()).text("Entry", entry -> entry).whole());
  }

  JsonNode json() {
    ObjectNode json = Json.object();
    json.putObject("runtime")
        .put("javaVersion", jvm(Environment.JAVA_VERSION))
        .put("javaHome", jvm(Environment.JAVA_HOME));
    json.putPOJO("sparkProperties", pairs(environment.settings()));
    json.putPOJO("systemProperties", pairs(environment.systemProperties()));
    json.putPOJO(
        "classpathEntries",
        environment.classPath().stream().map(entry -> List.of(entry, "System Classpath")).toList());
    List.of("hadoopProperties", "metricsProperties", "resourceProfiles").forEach(json::putArray);
    return json;
  }

  private String jvm(String name) {
    return environment.jvm().getOrDefault(name, "");
  }

  private static Block table(String title, Map<String, String> values) {
    return new Table<>(title, values.entrySet())
        .text("Name", Map.Entry::getKey)
        .text("Value", Map.Entry::getValue)
        .whole();
  }

  private static List<List<String>> pairs(Map<String, String> values) {
    return values.entrySet().stream()
        .map(entry -> List.of(entry.getKey(), entry.getValue()))
        .toList();
  }
}

package dev.firesteel.monitoring.application;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Table;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** The driver's JVM, settings and class path, with credentials hidden. */
record Environment(ServiceContext context) {
  Page page() {
    return Page.of(
        "Environment",
        Facts.line()
            .add("Spark API", context.sparkVersion())
            .add("Java", javaVersion())
            .add("Java home", System.getProperty("java.home")),
        table("Settings", settings()),
        table("System properties", systemProperties()),
        new Table<>("Class path", classPath()).text("Entry", entry -> entry).whole());
  }

  JsonNode json() {
    ObjectNode json = Json.object();
    json.putObject("runtime")
        .put("javaVersion", javaVersion())
        .put("javaHome", System.getProperty("java.home"));
    json.putPOJO("sparkProperties", pairs(settings()));
    json.putPOJO("systemProperties", pairs(systemProperties()));
    json.putPOJO(
        "classpathEntries",
        classPath().stream().map(entry -> List.of(entry, "System Classpath")).toList());
    List.of("hadoopProperties", "metricsProperties", "resourceProfiles").forEach(json::putArray);
    return json;
  }

  private Map<String, String> settings() {
    return SecurityManager.redact(context.settings().asMap(), context.settings());
  }

  private Map<String, String> systemProperties() {
    Map<String, String> properties = new TreeMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!name.startsWith("spark.") && !name.equals("java.class.path")) {
        properties.put(name, System.getProperty(name, ""));
      }
    }
    return SecurityManager.redact(properties, context.settings());
  }

  private static List<String> classPath() {
    return List.of(
        StringUtils.split(System.getProperty("java.class.path", ""), File.pathSeparatorChar));
  }

  private static String javaVersion() {
    return System.getProperty("java.version") + " (" + System.getProperty("java.vendor") + ")";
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

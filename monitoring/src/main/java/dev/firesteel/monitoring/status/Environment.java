package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.events.ServiceContext;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * What a driver ran on, with every value that might be a credential hidden.
 *
 * @param jvm by the names that Spark's event log gives them
 */
public record Environment(
    String sparkVersion,
    String user,
    Map<String, String> jvm,
    Map<String, String> settings,
    Map<String, String> systemProperties,
    List<String> classPath) {
  public static final String JAVA_VERSION = "Java Version";
  public static final String JAVA_HOME = "Java Home";

  public static Environment ofThisDriver(ServiceContext context, Redaction redaction) {
    Map<String, String> properties = new TreeMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!name.startsWith("spark.") && !name.equals("java.class.path")) {
        properties.put(name, System.getProperty(name, ""));
      }
    }
    return new Environment(
        context.sparkVersion(),
        System.getenv().getOrDefault("SPARK_USER", System.getProperty("user.name")),
        Map.of(
            JAVA_VERSION,
            System.getProperty("java.version") + " (" + System.getProperty("java.vendor") + ")",
            JAVA_HOME,
            System.getProperty("java.home")),
        redaction.apply(context.settings().asMap()),
        redaction.apply(properties),
        List.of(
            StringUtils.split(System.getProperty("java.class.path", ""), File.pathSeparatorChar)));
  }
}

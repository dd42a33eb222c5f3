package dev.firesteel.core.env;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.resource.ResourceInformation;

/** Finds the addresses of the custom resources, such as GPUs, that a process is meant to have. */
public final class CustomResources {
  static final Setting<Optional<Integer>> WORKER_AMOUNT =
      Setting.optionalInteger("spark.worker.resource.<NAME>.amount")
          .describedAs("How many addresses of a custom resource, such as gpu, a Worker needs.");
  static final Setting<Optional<String>> WORKER_SCRIPT =
      Setting.optionalString("spark.worker.resource.<NAME>.discoveryScript")
          .describedAs(
              "An executable that prints the resource's addresses as JSON, for a Worker that is not given them.");
  static final Setting<Optional<Integer>> DRIVER_AMOUNT =
      Setting.optionalInteger("spark.driver.resource.<NAME>.amount")
          .describedAs("How many addresses of a custom resource, such as gpu, a driver needs.");
  static final Setting<Optional<String>> DRIVER_SCRIPT =
      Setting.optionalString("spark.driver.resource.<NAME>.discoveryScript")
          .describedAs(
              "An executable that prints the resource's addresses as JSON, for a driver that is not given them.");
  static final Setting<Optional<Integer>> EXECUTOR_AMOUNT =
      Setting.optionalInteger("spark.executor.resource.<NAME>.amount")
          .describedAs("How many addresses of a custom resource, such as gpu, an executor needs.");
  static final Setting<Optional<String>> EXECUTOR_SCRIPT =
      Setting.optionalString("spark.executor.resource.<NAME>.discoveryScript")
          .describedAs(
              "An executable that prints the resource's addresses as JSON, for an executor that is not given them.");
  static final Setting<Optional<String>> WORKER_FILE =
      Setting.optionalString("spark.worker.resourcesFile")
          .describedAs("A JSON file with the addresses of a Worker's custom resources.");
  public static final Setting<Optional<String>> DRIVER_FILE =
      Setting.optionalString("spark.driver.resourcesFile")
          .describedAs("A JSON file with the addresses of the driver's custom resources.");

  private static final int SCRIPT_SECONDS = 60;
  private static final int MAX_JSON_BYTES = 1 << 20;

  /** Who has resources. */
  public enum Component {
    WORKER,
    DRIVER,
    EXECUTOR;

    private String prefix() {
      return "spark." + name().toLowerCase(Locale.ROOT);
    }

    private String key(String resource, String property) {
      return prefix() + ".resource." + resource + "." + property;
    }
  }

  private CustomResources() {}

  /** How many addresses of each resource the component needs. Those with none are left out. */
  public static Map<String, Integer> amounts(Settings settings, Component component) {
    Map<String, Integer> amounts = new TreeMap<>();
    for (String name : namesUnder(settings, component.prefix() + ".resource.")) {
      int amount = settings.get(Setting.integer(component.key(name, "amount"), 0).atLeast(0));
      if (amount > 0) {
        amounts.put(name, amount);
      }
    }
    return amounts;
  }

  /** The resources that the settings mention, each of which must have an amount. */
  static Set<String> namesUnder(Settings settings, String prefix) {
    Set<String> names = new TreeSet<>();
    for (String key : settings.withPrefix(prefix).keySet()) {
      String name = StringUtils.substringBefore(key, '.');
      if (settings.raw(prefix + name + ".amount").isEmpty()) {
        throw TaskResources.refusal(
            "You must specify an amount for " + name + ": set " + prefix + name + ".amount.");
      }
      names.add(name);
    }
    return names;
  }

  /**
   * A Worker's or a driver's addresses, from its resources file, and for what that lacks from
   * discovery scripts. Throws a {@code SparkException}, undeclared, if it has too few.
   */
  public static Map<String, List<String>> discover(Settings settings, Component component) {
    Setting<Optional<String>> setting = component == Component.WORKER ? WORKER_FILE : DRIVER_FILE;
    Optional<String> file = settings.get(setting);
    if (file.isEmpty()) {
      return complete(settings, component, Map.of());
    }
    try {
      return complete(
          settings,
          component,
          ResourceJson.readFile(read(Path.of(file.get())), component.prefix()));
    } catch (IOException e) {
      throw TaskResources.refusal(
          "Could not read "
              + file.get()
              + " ("
              + setting.key()
              + "): "
              + (e instanceof NoSuchFileException ? "it does not exist." : e.getMessage()));
    }
  }

  /** Adds what the component needs and was not given, from its discovery scripts. */
  public static Map<String, List<String>> complete(
      Settings settings, Component component, Map<String, List<String>> given) {
    Map<String, List<String>> resources = new TreeMap<>(given);
    for (Map.Entry<String, Integer> need : amounts(settings, component).entrySet()) {
      String name = need.getKey();
      List<String> addresses =
          given.containsKey(name) ? given.get(name) : runScript(settings, component, name);
      if (addresses.size() < need.getValue()) {
        throw TaskResources.refusal(
            component.key(name, "amount")
                + " is "
                + need.getValue()
                + ", but only these addresses were found: "
                + addresses
                + ".");
      }
      resources.put(name, addresses);
    }
    return resources;
  }

  /** The form in which programs see them. */
  public static Map<String, ResourceInformation> describe(Map<String, List<String>> resources) {
    Map<String, ResourceInformation> described = new TreeMap<>();
    for (Map.Entry<String, List<String>> resource : resources.entrySet()) {
      described.put(
          resource.getKey(),
          new ResourceInformation(resource.getKey(), resource.getValue().toArray(new String[0])));
    }
    return Collections.unmodifiableMap(described);
  }

  private static List<String> runScript(Settings settings, Component component, String name) {
    String key = component.key(name, "discoveryScript");
    String script =
        settings
            .raw(key)
            .orElseThrow(
                () ->
                    TaskResources.refusal(
                        "Nothing gives the addresses of the resource "
                            + name
                            + ". Set "
                            + key
                            + "."));
    try {
      Path output = Files.createTempFile("firesteel-resource", ".json");
      try {
        run(Path.of(script).toAbsolutePath(), output);
        return ResourceJson.readDiscovered(read(output), name);
      } finally {
        Files.delete(output);
      }
    } catch (IOException e) {
      throw TaskResources.refusal(
          "The discovery script " + script + " (" + key + ") failed: " + e.getMessage());
    }
  }

  private static void run(Path script, Path output) throws IOException {
    Process process =
        new ProcessBuilder(script.toString())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(SCRIPT_SECONDS, TimeUnit.SECONDS)) {
        throw new IOException("it did not end within " + SCRIPT_SECONDS + " s.");
      }
      if (process.exitValue() != 0) {
        throw new IOException("it ended with exit code " + process.exitValue() + ".");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the wait for it was interrupted.", e);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static byte[] read(Path file) throws IOException {
    if (Files.size(file) > MAX_JSON_BYTES) {
      throw new IOException("the JSON is larger than " + Sizes.format(MAX_JSON_BYTES) + ".");
    }
    return Files.readAllBytes(file);
  }
}

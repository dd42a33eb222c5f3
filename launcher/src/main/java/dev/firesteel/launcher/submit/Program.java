package dev.firesteel.launcher.submit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.spark.launcher.SparkLauncher;

/**
 * The program that a command line names, wherever it is to run.
 *
 * @param jar its path or URI, unless the program is on the class path already
 * @param namedClass the main class, or "" to take the manifest's
 */
record Program(Optional<String> jar, String namedClass, List<String> arguments) {
  static final String EXAMPLES_PACKAGE = "dev.firesteel.examples.";

  static Program of(CommandLine command) {
    List<String> operands = command.operands();
    if (operands.isEmpty()) {
      throw new Refusal(
          "Must specify a primary resource: the application's jar. Run with --help for usage.");
    }
    String resource = operands.get(0);
    String mainClass = command.last(Flag.CLASS).orElse("");
    if (command.has(Flag.EXAMPLES_JAR)) {
      mainClass = resource.contains(".") ? resource : EXAMPLES_PACKAGE + resource;
      resource = command.last(Flag.EXAMPLES_JAR).orElseThrow();
    }
    String lowerCase = resource.toLowerCase(Locale.ROOT);
    if (lowerCase.endsWith(".py") || lowerCase.endsWith(".r")) {
      throw new Refusal(
          resource + " is not supported. Firesteel runs JVM programs only, not Python or R.");
    }
    return new Program(
        resource.equals(SparkLauncher.NO_RESOURCE) ? Optional.empty() : Optional.of(resource),
        mainClass,
        operands.subList(1, operands.size()));
  }

  /**
   * The class that was named, or else the one in the manifest of a copy of the jar on this host.
   */
  String mainClass(Optional<Path> copy) {
    String name = namedClass.isEmpty() && copy.isPresent() ? mainClassOf(copy.get()) : namedClass;
    if (name.isEmpty()) {
      throw new Refusal("No main class set in JAR; please specify one with --class.");
    }
    return name;
  }

  private static String mainClassOf(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      Manifest manifest = file.getManifest();
      String name =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return name == null ? "" : name.strip();
    } catch (IOException e) {
      throw new Refusal("Cannot read " + jar + " as a jar: " + e.getMessage());
    }
  }
}

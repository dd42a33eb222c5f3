package dev.firesteel.launcher.submit;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.artifacts.UserClassLoader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.spark.launcher.SparkLauncher;

/**
 * A submitted program, ready to run in this JVM.
 *
 * @param jars the program's own jar, if it has one, and then the others
 */
record Application(String mainClass, List<Path> jars, List<String> arguments, Settings settings) {
  static final Setting<Boolean> USER_CLASSES_FIRST =
      Setting.bool("spark.driver.userClassPathFirst", false)
          .describedAs(
              "Whether spark-submit prefers the classes in the application's jars to its own.");

  private static final String EXAMPLES_PACKAGE = "dev.firesteel.examples.";

  static Application of(CommandLine command, Settings settings) {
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
    List<Path> own =
        resource.equals(SparkLauncher.NO_RESOURCE)
            ? List.of()
            : List.of(findJar(resource, mainClass));
    if (mainClass.isEmpty() && !own.isEmpty()) {
      mainClass = mainClassOf(own.get(0));
    }
    if (mainClass.isEmpty()) {
      throw new Refusal("No main class set in JAR; please specify one with --class.");
    }
    List<Path> others = filesOf(Flag.JARS, settings);
    Settings complete = withFiles(settings, Flag.JARS, concatenate(others, own));
    complete = withFiles(complete, Flag.FILES, filesOf(Flag.FILES, settings));
    complete = complete.with(Flag.NAME.key(), settings.raw(Flag.NAME.key()).orElse(mainClass));
    return new Application(
        mainClass, concatenate(own, others), operands.subList(1, operands.size()), complete);
  }

  /** Publishes the settings for {@code new SparkConf()}, and calls {@code main}. */
  void run() throws IllegalAccessException, InvocationTargetException {
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      System.setProperty(setting.getKey(), setting.getValue());
    }
    UserClassLoader loader =
        new UserClassLoader(Application.class.getClassLoader(), settings.get(USER_CLASSES_FIRST));
    for (Path jar : jars) {
      loader.add(jar);
    }
    Thread.currentThread().setContextClassLoader(loader);
    mainMethod(loader).invoke(null, (Object) arguments.toArray(new String[0]));
  }

  private Method mainMethod(ClassLoader loader) {
    try {
      Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers())) {
        throw new NoSuchMethodException();
      }
      main.setAccessible(true); // Its class need not be public.
      return main;
    } catch (NoSuchMethodException e) {
      throw new Refusal(mainClass + " has no `public static void main(String[])`.");
    } catch (ClassNotFoundException e) {
      String cure =
          mainClass.startsWith(EXAMPLES_PACKAGE)
              ? "With no arguments, run-example lists the examples."
              : "Give its full name, with the package.";
      throw notLoaded(mainClass, "It is not in " + jars + ". " + cure);
    } catch (LinkageError e) {
      throw notLoaded(mainClass, e + "\n" + LinkErrors.advice(e, jars));
    }
  }

  private static Path findJar(String resource, String mainClass) {
    String lowerCase = resource.toLowerCase(Locale.ROOT);
    if (lowerCase.endsWith(".py") || lowerCase.endsWith(".r")) {
      throw new Refusal(
          resource + " is not supported. Firesteel runs JVM programs only, not Python or R.");
    }
    Path jar = LocalFiles.locate(resource);
    if (!Files.exists(jar)) {
      throw notLoaded(
          mainClass.isEmpty() ? "from " + resource : mainClass, jar + " does not exist.");
    }
    return jar;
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

  private static Refusal notLoaded(String mainClass, String reason) {
    return new Refusal(
        "Failed to load class " + mainClass + ".\n" + reason.strip(), Refusal.CLASS_NOT_FOUND);
  }

  private static List<Path> filesOf(Flag flag, Settings settings) {
    return LocalFiles.expand(settings.get(Setting.list(flag.key())), flag.key());
  }

  private static Settings withFiles(Settings settings, Flag flag, List<Path> files) {
    return files.isEmpty() ? settings : settings.with(flag.key(), LocalFiles.toUris(files));
  }

  private static List<Path> concatenate(List<Path> first, List<Path> second) {
    List<Path> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}

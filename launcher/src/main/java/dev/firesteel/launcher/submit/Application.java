package dev.firesteel.launcher.submit;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.data.artifacts.PackageResolver;
import dev.firesteel.core.data.artifacts.UserClassLoader;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.HadoopLogin;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * A submitted program, ready to run in this JVM.
 *
 * @param jars the program's own jar, if it has one, and then the others
 */
record Application(String mainClass, List<Path> jars, List<String> arguments, Settings settings) {

  static Application of(CommandLine command, Settings settings) {
    Program program = Program.of(command);
    try {
      HadoopLogin.perform(settings);
    } catch (IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
    Optional<Path> jar =
        program.jar().isEmpty()
            ? Optional.empty()
            : Optional.of(findJar(program.jar().get(), program.namedClass(), settings));
    String mainClass = program.mainClass(jar);
    List<Path> own = jar.isEmpty() ? List.of() : List.of(jar.get());
    List<Path> others = otherJars(settings);
    Settings complete = with(settings, Flag.JARS, LocalFiles.toUris(concatenate(others, own)));
    complete = with(complete, Flag.FILES, fileUris(settings));
    complete = with(complete, Flag.ARCHIVES, LocalFiles.archiveUris(settings, true));
    complete = complete.with(Flag.NAME.key(), settings.raw(Flag.NAME.key()).orElse(mainClass));
    return new Application(mainClass, concatenate(own, others), program.arguments(), complete);
  }

  /** Publishes the settings for {@code new SparkConf()}, and calls {@code main}. */
  void run() throws IllegalAccessException, InvocationTargetException {
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      System.setProperty(setting.getKey(), setting.getValue());
    }
    UserClassLoader loader =
        new UserClassLoader(
            Application.class.getClassLoader(), settings.get(DriverJvm.USER_CLASSES_FIRST));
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
      warnOfScalaApp(main.getDeclaringClass());
      return main;
    } catch (NoSuchMethodException e) {
      throw new Refusal(mainClass + " has no `public static void main(String[])`.");
    } catch (ClassNotFoundException e) {
      String cure =
          mainClass.startsWith(Program.EXAMPLES_PACKAGE)
              ? "With no arguments, run-example lists the examples."
              : "Give its full name, with the package.";
      throw notLoaded(mainClass, "It is not in " + jars + ". " + cure);
    } catch (LinkageError e) {
      throw notLoaded(mainClass, e + "\n" + LinkErrors.advice(e, jars));
    }
  }

  private void warnOfScalaApp(Class<?> type) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals("delayedInit")) {
        System.err.println(
            "Warning: "
                + mainClass
                + " extends scala.App, whose body runs only on the driver. In a cluster's tasks its fields are 0 or null. Move the body into a main method.");
      }
    }
  }

  private static Path findJar(String resource, String mainClass, Settings settings) {
    Path jar = LocalFiles.locate(Downloads.localize(resource, settings));
    if (!Files.exists(jar)) {
      throw notLoaded(
          mainClass.isEmpty() ? "from " + resource : mainClass, jar + " does not exist.");
    }
    return jar;
  }

  private static Refusal notLoaded(String mainClass, String reason) {
    return new Refusal(
        "Failed to load class " + mainClass + ".\n" + reason.strip(), Refusal.CLASS_NOT_FOUND);
  }

  static List<Path> otherJars(Settings settings) {
    List<String> names = new ArrayList<>();
    for (String name : settings.get(Setting.list(Flag.JARS.key()))) {
      names.add(Downloads.localize(name, settings));
    }
    return concatenate(LocalFiles.expand(names, Flag.JARS.key()), packages(settings));
  }

  static List<Path> packages(Settings settings) {
    try {
      return PackageResolver.jarsFor(settings);
    } catch (IOException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }

  /** The context fetches remote files itself. */
  private static String fileUris(Settings settings) {
    StringJoiner uris = new StringJoiner(",");
    for (String name : settings.get(Setting.list(Flag.FILES.key()))) {
      uris.add(
          FileSystems.isRemote(name)
              ? name
              : LocalFiles.toUris(LocalFiles.expand(List.of(name), Flag.FILES.key())));
    }
    return uris.toString();
  }

  private static Settings with(Settings settings, Flag flag, String uris) {
    return uris.isEmpty() ? settings : settings.with(flag.key(), uris);
  }

  private static List<Path> concatenate(List<Path> first, List<Path> second) {
    List<Path> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}

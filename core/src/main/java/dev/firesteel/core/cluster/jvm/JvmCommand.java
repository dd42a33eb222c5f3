package dev.firesteel.core.cluster.jvm;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that starts a JVM, but for the JDK and the working folder, which belong to its host. Every
 * component is plain text, which no shell may expand.
 *
 * @param libraryPath goes at the front of {@code LD_LIBRARY_PATH}, unless it is ""
 * @param environment is added to the variables that the JVM inherits
 */
public record JvmCommand(
    List<String> options,
    List<String> classPath,
    String libraryPath,
    Map<String, String> environment,
    String mainClass,
    List<String> arguments) {
  private static final String LIBRARY_VARIABLE = "LD_LIBRARY_PATH";
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** The launcher of the JDK that runs this process. */
  public static String javaProgram() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** The flags go first, so that an option that is here already overrides them. */
  public JvmCommand withFlags(List<String> flags) {
    return new JvmCommand(
        join(flags, options), classPath, libraryPath, environment, mainClass, arguments);
  }

  public JvmCommand withVariables(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(variables);
    return new JvmCommand(options, classPath, libraryPath, all, mainClass, arguments);
  }

  public JvmCommand withMainClass(String name) {
    return new JvmCommand(options, classPath, libraryPath, environment, name, arguments);
  }

  public JvmCommand withArguments(List<String> words) {
    return new JvmCommand(options, classPath, libraryPath, environment, mainClass, words);
  }

  /** The options so far, with those that a JVM takes from its environment. */
  public String allOptions(Map<String, String> inherited) {
    List<String> all = new ArrayList<>(options);
    for (String name : OPTION_VARIABLES) {
      all.add(environment.getOrDefault(name, inherited.getOrDefault(name, "")));
    }
    return String.join(" ", all);
  }

  /** What follows {@code java} on the command line. */
  public List<String> words() {
    String entries = String.join(File.pathSeparator, classPath);
    return join(join(options, List.of("-cp", entries, mainClass)), arguments);
  }

  /** The whole environment of a JVM that inherits those variables. */
  public Map<String, String> variables(Map<String, String> inherited) {
    Map<String, String> variables = new HashMap<>(inherited);
    addVariablesTo(variables);
    return variables;
  }

  /** For a child of this process, on the same JDK. */
  public ProcessBuilder toProcessBuilder() {
    ProcessBuilder builder = new ProcessBuilder(join(List.of(javaProgram()), words()));
    addVariablesTo(builder.environment());
    return builder;
  }

  private void addVariablesTo(Map<String, String> variables) {
    variables.putAll(environment);
    if (!libraryPath.isEmpty()) {
      variables.merge(
          LIBRARY_VARIABLE, libraryPath, (old, extra) -> extra + File.pathSeparator + old);
    }
  }

  /** Arguments and variables may hold passwords. */
  @Override
  public String toString() {
    return mainClass;
  }

  static List<String> join(List<String> first, List<String> second) {
    List<String> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}

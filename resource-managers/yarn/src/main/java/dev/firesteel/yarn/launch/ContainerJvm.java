package dev.firesteel.yarn.launch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;

/** A JVM for a NodeManager to start. Every component is plain text, which no shell will expand. */
public record ContainerJvm(
    List<String> options,
    List<String> classPath,
    String mainClass,
    List<String> arguments,
    Map<String, String> environment) {

  public ContainerLaunchContext toLaunchContext(
      String user, List<StagedFile> files, Handover handover) throws IOException {
    Map<String, LocalResource> resources = new HashMap<>();
    for (StagedFile file : files) {
      resources.put(file.link(), file.toResource());
    }
    Map<String, String> variables = new HashMap<>();
    // Without Kerberos a container runs as the NodeManager's user.
    variables.put("HADOOP_USER_NAME", user);
    variables.put("SPARK_USER", user);
    variables.putAll(environment);
    variables.replaceAll((name, value) -> ShellText.value(value));
    return ContainerLaunchContext.newInstance(
        resources, variables, command(), null, ByteBuffer.wrap(handover.toCredentials()), null);
  }

  /** Throws unless a shell takes each key as the name of a variable. */
  public static Map<String, String> checkNames(Map<String, String> environment) {
    for (String name : environment.keySet()) {
      if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
        throw new IllegalArgumentException(
            "YARN cannot set the environment variable '" + name + "'. Use letters, digits and _.");
      }
    }
    return environment;
  }

  private List<String> command() {
    List<String> command = new ArrayList<>();
    command.add("SPARK_LOCAL_DIRS=" + expanded("LOCAL_DIRS", ""));
    command.add("HADOOP_CONF_DIR=" + expanded("PWD", "/" + StagedFile.CONF_FOLDER));
    command.add("YARN_CONF_DIR=");
    command.add("exec");
    command.add(expanded("JAVA_HOME", "/bin/java"));
    command.add("-Djava.io.tmpdir=" + expanded("PWD", "/tmp"));
    List<String> words = new ArrayList<>(options);
    words.addAll(List.of("-cp", String.join(":", classPath), mainClass));
    words.addAll(arguments);
    words.forEach(word -> command.add(ShellText.word(word)));
    command.add("1>" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/stdout");
    command.add("2>" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/stderr");
    return command;
  }

  /** A variable that the NodeManager sets, as one word. */
  private static String expanded(String variable, String suffix) {
    return "\\\"\\$" + variable + suffix + "\\\"";
  }
}

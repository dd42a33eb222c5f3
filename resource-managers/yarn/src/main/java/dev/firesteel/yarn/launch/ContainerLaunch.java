package dev.firesteel.yarn.launch;

import dev.firesteel.common.Setting;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;

/** Turns a {@link JvmCommand} into what a NodeManager starts. No shell expands any part of it. */
public final class ContainerLaunch {
  public static final Setting<Optional<String>> LOG_FOLDER =
      Setting.optionalString("spark.yarn.app.container.log.dir")
          .describedAs(
              "Set as a system property in each YARN container: the folder whose files `yarn logs` shows.");

  private ContainerLaunch() {}

  public static ContainerLaunchContext of(
      JvmCommand jvm, String user, List<LocalizedFile> files, Handover handover, Credentials tokens)
      throws IOException {
    Map<String, LocalResource> resources = new HashMap<>();
    for (LocalizedFile file : files) {
      resources.put(file.link(), file.toResource());
    }
    Map<String, String> variables = new HashMap<>();
    // Without Kerberos a container runs as the NodeManager's user.
    variables.put("HADOOP_USER_NAME", user);
    variables.put("SPARK_USER", user);
    variables.putAll(jvm.variables(Map.of()));
    variables.replaceAll((name, value) -> ShellText.value(value));
    return ContainerLaunchContext.newInstance(
        resources,
        variables,
        command(jvm),
        null,
        ByteBuffer.wrap(handover.toCredentials(tokens)),
        null);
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

  private static List<String> command(JvmCommand jvm) {
    List<String> command = new ArrayList<>();
    command.add("SPARK_LOCAL_DIRS=" + expanded("LOCAL_DIRS", ""));
    command.add("HADOOP_CONF_DIR=" + expanded("PWD", "/" + LocalizedFile.CONF_FOLDER));
    command.add("YARN_CONF_DIR=");
    // Each of glibc's arenas, by default eight for each core, counts as 64 MiB of virtual memory.
    command.add("MALLOC_ARENA_MAX=" + expanded("{MALLOC_ARENA_MAX:-4}", ""));
    command.add("exec");
    command.add(expanded("JAVA_HOME", "/bin/java"));
    command.add("-Djava.io.tmpdir=" + expanded("PWD", "/tmp"));
    command.add("-D" + LOG_FOLDER.key() + "=" + ApplicationConstants.LOG_DIR_EXPANSION_VAR);
    jvm.words().forEach(word -> command.add(ShellText.word(word)));
    command.add("1>" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/stdout");
    command.add("2>" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/stderr");
    return command;
  }

  /** A variable that the NodeManager sets, as one word. */
  private static String expanded(String variable, String suffix) {
    return "\\\"\\$" + variable + suffix + "\\\"";
  }
}

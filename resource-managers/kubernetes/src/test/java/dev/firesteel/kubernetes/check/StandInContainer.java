package dev.firesteel.kubernetes.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A pod's first container as a process. Under bubblewrap it is user 185, and sees the system's
 * programs, what the Dockerfile copies, and its volumes.
 */
final class StandInContainer {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]*)\\)");

  private final KubernetesClient client;
  private final Pod pod;
  private final String namespace;
  private final Container spec;
  private final Path folder;
  private final Map<String, List<String>> mountSources = new HashMap<>();
  private Process sandbox;
  private boolean isTerminating;
  private boolean wasOutOfMemory;

  StandInContainer(KubernetesClient client, Pod pod, Path folder) {
    this.client = client;
    this.pod = pod;
    this.folder = folder;
    namespace = pod.getMetadata().getNamespace();
    spec = pod.getSpec().getContainers().get(0);
  }

  /** Returns false while a Secret is missing. */
  boolean prepareVolumes() throws IOException {
    for (Volume volume : pod.getSpec().getVolumes()) {
      Path source = Files.createDirectories(folder.resolve(volume.getName()));
      boolean isWritable = volume.getEmptyDir() != null;
      if (volume.getPersistentVolumeClaim() != null) {
        source = folderOfClaim(volume.getPersistentVolumeClaim().getClaimName());
        isWritable = true;
      } else if (volume.getProjected() != null) {
        for (VolumeProjection projection : volume.getProjected().getSources()) {
          if (!project(projection, source)) {
            return false;
          }
        }
      } else if (!isWritable) {
        throw new IOException("The stand-in has no such volumes: " + volume);
      }
      mountSources.put(
          volume.getName(), List.of(isWritable ? "--bind" : "--ro-bind", source.toString()));
    }
    return true;
  }

  private Path folderOfClaim(String claim) {
    String volume =
        client
            .persistentVolumeClaims()
            .inNamespace(namespace)
            .withName(claim)
            .require()
            .getSpec()
            .getVolumeName();
    return Path.of(
        client.persistentVolumes().withName(volume).require().getSpec().getHostPath().getPath());
  }

  private boolean project(VolumeProjection source, Path target) throws IOException {
    if (source.getSecret() != null) {
      Secret secret = secret(source.getSecret().getName());
      if (secret == null) {
        return false;
      }
      for (KeyToPath item : source.getSecret().getItems()) {
        Files.createDirectories(target.resolve(item.getPath()).getParent());
        Files.write(target.resolve(item.getPath()), valueIn(secret, item.getKey()));
      }
    } else if (source.getServiceAccountToken() != null) {
      Files.writeString(
          target.resolve(source.getServiceAccountToken().getPath()),
          tokenOf(client, namespace, pod.getSpec().getServiceAccountName()));
    } else if (source.getConfigMap() != null) {
      Map<String, String> data =
          client
              .configMaps()
              .inNamespace(namespace)
              .withName(source.getConfigMap().getName())
              .require()
              .getData();
      for (KeyToPath item : source.getConfigMap().getItems()) {
        Files.writeString(target.resolve(item.getPath()), data.get(item.getKey()));
      }
    } else {
      Files.writeString(
          target.resolve(source.getDownwardAPI().getItems().get(0).getPath()), namespace);
    }
    return true;
  }

  static String tokenOf(KubernetesClient client, String namespace, String account) {
    return client
        .serviceAccounts()
        .inNamespace(namespace)
        .withName(account)
        .tokenRequest()
        .getStatus()
        .getToken();
  }

  private Secret secret(String name) {
    return client.secrets().inNamespace(namespace).withName(name).get();
  }

  private static byte[] valueIn(Secret secret, String key) {
    return Base64.getDecoder().decode(secret.getData().get(key));
  }

  void start(Path distribution, String address) throws IOException {
    String java = System.getProperty("java.home");
    Path users =
        Files.writeString(folder.resolve("passwd"), "firesteel:x:185:0::/home/firesteel:/bin/sh\n");
    // It names the server and holds no credentials, so only the service account can open it.
    Path kubeconfig =
        Files.writeString(
            folder.resolve("kubeconfig"),
            CheckedNamespace.kubeconfig(client.getMasterUrl().toString(), "", "", namespace));
    List<String> command = new ArrayList<>();
    command.addAll(List.of("bwrap --unshare-user --uid 185 --gid 0 --die-with-parent".split(" ")));
    command.addAll(List.of("--dev /dev --ro-bind /proc /proc --tmpfs /tmp".split(" ")));
    for (String system : List.of("/usr", "/etc", "/bin", "/lib", "/lib64", java)) {
      command.addAll(List.of("--ro-bind-try", system, system));
    }
    command.addAll(List.of("--ro-bind", users.toString(), "/etc/passwd"));
    command.addAll(List.of("--ro-bind", kubeconfig.toString(), "/kubeconfig"));
    for (String line : Files.readAllLines(distribution.resolve("kubernetes/Dockerfile"))) {
      String[] words = line.split(" ");
      if (words[0].equals("COPY")) {
        command.addAll(List.of("--ro-bind", distribution.resolve(words[1]).toString(), words[2]));
      }
    }
    for (VolumeMount mount : spec.getVolumeMounts()) {
      command.addAll(mountSources.get(mount.getName()));
      command.add(mount.getMountPath());
    }
    command.addAll(List.of("--remount-ro", "/", "--chdir", spec.getWorkingDir()));
    Map<String, String> variables = variables(address);
    spec.getArgs().forEach(word -> command.add(expand(word, variables)));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(Map.of("PATH", java + "/bin:/usr/bin:/bin", "LANG", "C.UTF-8"));
    builder.environment().putAll(variables);
    sandbox = builder.redirectOutput(folder.resolve("log").toFile()).start();
  }

  private Map<String, String> variables(String address) {
    Map<String, String> variables = new HashMap<>();
    variables.put("HOSTNAME", pod.getMetadata().getName());
    variables.put("KUBECONFIG", "/kubeconfig");
    variables.put("KUBERNETES_SERVICE_HOST", client.getMasterUrl().getHost());
    variables.put("KUBERNETES_SERVICE_PORT", "" + client.getMasterUrl().getPort());
    for (EnvVar variable : spec.getEnv()) {
      String value;
      if (variable.getValueFrom() == null) {
        value = expand(StringUtils.defaultString(variable.getValue()), variables);
      } else if (variable.getValueFrom().getFieldRef() != null) {
        value =
            Map.of("status.podIP", address)
                .get(variable.getValueFrom().getFieldRef().getFieldPath());
      } else {
        SecretKeySelector key = variable.getValueFrom().getSecretKeyRef();
        value = new String(valueIn(secret(key.getName()), key.getKey()), UTF_8);
      }
      variables.put(variable.getName(), value);
    }
    return variables;
  }

  private static String expand(String text, Map<String, String> variables) {
    return REFERENCE.matcher(text).replaceAll(m -> Matcher.quoteReplacement(valueOf(m, variables)));
  }

  private static String valueOf(MatchResult reference, Map<String, String> variables) {
    return reference.group(1) == null
        ? "$"
        : variables.getOrDefault(reference.group(1), reference.group());
  }

  void enforceMemoryLimit() throws IOException {
    long limit = spec.getResources().getLimits().get("memory").getNumericalAmount().longValue();
    for (ProcessHandle process : sandbox.children().toList()) {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
        if (line.startsWith("RssAnon:")
            && Long.parseLong(StringUtils.getDigits(line)) * 1024 > limit) {
          wasOutOfMemory = true;
          kill();
        }
      }
    }
  }

  void terminate() {
    if (!isTerminating) {
      isTerminating = true;
      sandbox.children().forEach(ProcessHandle::destroy);
    }
  }

  void kill() {
    sandbox.descendants().forEach(ProcessHandle::destroyForcibly);
  }

  boolean isAlive() {
    return sandbox.isAlive();
  }

  int exitCode() {
    return sandbox.exitValue();
  }

  boolean wasOutOfMemory() {
    return wasOutOfMemory;
  }

  String endOfLog() throws IOException {
    return StringUtils.right(Files.readString(folder.resolve("log")), 2048);
  }
}

package dev.firesteel.kubernetes.pods;

import static dev.firesteel.kubernetes.pods.PodRole.family;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.core.cluster.jvm.JvmMemory;
import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.EnvVarSourceBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.SeccompProfile;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the pods of one role have in common: the user's template, with the settings over it. */
final class PodBlueprint {
  static final Setting<Optional<String>> IMAGE =
      Setting.optionalString("spark.kubernetes.container.image")
          .describedAs("The image of drivers and executors, with Firesteel in /opt/firesteel.");
  static final Setting<Optional<String>> PULL_POLICY =
      Setting.optionalString("spark.kubernetes.container.image.pullPolicy")
          .describedAs(
              "`Always`, `Never` or `IfNotPresent`. If unset, the template's or the last.");
  static final Setting<List<String>> PULL_SECRETS =
      Setting.list("spark.kubernetes.container.image.pullSecrets")
          .describedAs("The Secrets with which to pull images.");
  static final Setting<Optional<String>> SCHEDULER =
      Setting.optionalString("spark.kubernetes.scheduler.name")
          .describedAs("The Kubernetes scheduler that places the pods.");
  static final Setting<Optional<String>> NODE_SELECTOR =
      Setting.optionalString("spark.kubernetes.node.selector.<NAME>")
          .describedAs("A label that the nodes of all pods must have.");

  /** An argument that the kubelet replaces with the pod's address. */
  static final String OWN_ADDRESS = "$(" + PodLayout.POD_IP + ")";

  private final KubernetesSerialization serialization = new KubernetesSerialization();
  private final PodRole role;
  private final Settings settings;
  private final Pod base;

  /** Throws for settings from which no pod could be made. */
  PodBlueprint(PodRole role, Settings settings) {
    this.role = role;
    this.settings = settings;
    base = PodTemplateFile.read(role, settings, serialization);
    Container container = PodStatuses.mainContainer(base);
    for (String reserved : List.of(PodRole.LABEL, PodNames.APP_LABEL, PodNames.EXECUTOR_LABEL)) {
      if (family(settings, role.labels).containsKey(reserved)) {
        throw new IllegalArgumentException("Firesteel sets the label " + reserved + " itself.");
      }
    }
    place(base.getSpec());
    chooseImage(base.getSpec(), container);
    size(container);
    identify(base.getSpec());
    restrict(base.getSpec(), container);
    addVariables(container);
    new PodVolumes(role, settings, base.getSpec(), container).addAll();
  }

  /**
   * @param executorId "" for the driver
   */
  Pod pod(PodNames names, String executorId, JvmCommand jvm, Volume handedOver) {
    Pod pod = serialization.clone(base);
    UnaryOperator<String> fill =
        text -> text.replace("{{APP_ID}}", names.appId()).replace("{{EXECUTOR_ID}}", executorId);
    ObjectMeta metadata = pod.getMetadata();
    metadata.setName(role == PodRole.DRIVER ? names.driver() : names.executor(executorId));
    metadata.setNamespace(null);
    family(settings, role.labels).forEach((k, v) -> metadata.getLabels().put(k, fill.apply(v)));
    family(settings, role.annotations)
        .forEach((k, v) -> metadata.getAnnotations().put(k, fill.apply(v)));
    metadata.getLabels().putIfAbsent(PodNames.NAME_LABEL, names.appName());
    metadata.getLabels().putAll(names.selector(role));
    if (role == PodRole.EXECUTOR) {
      metadata.getLabels().put(PodNames.EXECUTOR_LABEL, executorId);
    }

    Container container = PodStatuses.mainContainer(pod);
    PodVolumes.finish(pod.getSpec(), container, executorId, handedOver);
    jvm.variables(Map.of()).forEach((name, value) -> setVariable(container, name, value));
    // As arguments, they leave room for an entry point that prepares something and then runs them.
    List<String> words = new ArrayList<>(List.of("java"));
    jvm.words().forEach(word -> words.add(word.equals(OWN_ADDRESS) ? word : literal(word)));
    container.setArgs(words);
    return pod;
  }

  private void place(PodSpec spec) {
    spec.setRestartPolicy("Never");
    spec.getNodeSelector().putAll(family(settings, NODE_SELECTOR));
    spec.getNodeSelector().putAll(family(settings, role.nodeSelector));
    settings
        .get(role.scheduler)
        .or(() -> settings.get(SCHEDULER))
        .ifPresent(spec::setSchedulerName);
  }

  private void chooseImage(PodSpec spec, Container container) {
    settings.get(role.image).or(() -> settings.get(IMAGE)).ifPresent(container::setImage);
    if (container.getImage() == null || container.getImage().isBlank()) {
      throw new IllegalArgumentException(
          "Set " + IMAGE + " to an image built from the distribution's kubernetes/Dockerfile.");
    }
    container.setImagePullPolicy(
        settings
            .get(PULL_POLICY)
            .orElse(requireNonNullElse(container.getImagePullPolicy(), "IfNotPresent")));
    for (String secret : settings.get(PULL_SECRETS)) {
      spec.getImagePullSecrets().add(new LocalObjectReference(secret));
    }
    // The status then has the end of the log, so nobody needs the right to read logs.
    container.setTerminationMessagePolicy("FallbackToLogsOnError");
  }

  private void size(Container container) {
    boolean isDriver = role == PodRole.DRIVER;
    JvmMemory memory = isDriver ? JvmMemory.ofDriver(settings) : JvmMemory.ofExecutor(settings);
    int cores = isDriver ? settings.get(DriverJvm.CORES) : ExecutorJvm.cores(settings);
    container.setResources(
        requireNonNullElseGet(container.getResources(), ResourceRequirements::new));
    Map<String, Quantity> requests = container.getResources().getRequests();
    Map<String, Quantity> limits = container.getResources().getLimits();
    requests.put("memory", new Quantity(memory.totalMiB() + "Mi"));
    limits.put("memory", new Quantity(memory.totalMiB() + "Mi"));
    String cpu = settings.get(role.requestedCores).orElse(Integer.toString(cores));
    requests.put("cpu", quantity(role.requestedCores.key(), cpu));
    settings
        .get(role.coreLimit)
        .ifPresent(limit -> limits.put("cpu", quantity(role.coreLimit.key(), limit)));
    for (Map.Entry<String, String> entry : family(settings, role.vendors).entrySet()) {
      if (entry.getKey().endsWith(".amount")) {
        String name = entry.getKey().substring(0, entry.getKey().lastIndexOf('.'));
        String key = role.vendors.key().replace("<NAME>", name);
        String vendor =
            settings
                .raw(key)
                .orElseThrow(
                    () -> new IllegalArgumentException("Set " + key + ", such as to nvidia.com."));
        limits.put(vendor + "/" + name, quantity(name + ".amount", entry.getValue()));
      }
    }
  }

  private void identify(PodSpec spec) {
    settings.get(role.serviceAccount).ifPresent(spec::setServiceAccountName);
    if (role == PodRole.EXECUTOR && spec.getServiceAccountName() == null) {
      // Clouds tie their credentials to the account. Its right to create pods is not for tasks.
      settings.get(PodRole.DRIVER.serviceAccount).ifPresent(spec::setServiceAccountName);
      spec.setAutomountServiceAccountToken(
          requireNonNullElse(spec.getAutomountServiceAccountToken(), false));
    }
  }

  /** The Pod Security level "restricted", wherever the template says nothing else. */
  private static void restrict(PodSpec spec, Container container) {
    PodSecurityContext all =
        requireNonNullElseGet(spec.getSecurityContext(), PodSecurityContext::new);
    SecurityContext own =
        requireNonNullElseGet(container.getSecurityContext(), SecurityContext::new);
    all.setSeccompProfile(
        requireNonNullElse(all.getSeccompProfile(), new SeccompProfile(null, "RuntimeDefault")));
    Long user = own.getRunAsUser() == null ? all.getRunAsUser() : own.getRunAsUser();
    if (all.getRunAsNonRoot() == null && own.getRunAsNonRoot() == null) {
      own.setRunAsNonRoot(user == null || user != 0);
    }
    own.setAllowPrivilegeEscalation(
        requireNonNullElse(
            own.getAllowPrivilegeEscalation(), Boolean.TRUE.equals(own.getPrivileged())));
    own.setCapabilities(
        requireNonNullElse(
            own.getCapabilities(), new CapabilitiesBuilder().withDrop("ALL").build()));
    spec.setSecurityContext(all);
    container.setSecurityContext(own);
  }

  private void addVariables(Container container) {
    setVariable(container, "SPARK_HOME", PodLayout.HOME);
    setVariable(container, "SPARK_CONF_DIR", PodLayout.HANDED_OVER + "/" + PodLayout.CONF);
    setVariable(
        container,
        PodLayout.POD_IP,
        new EnvVarSourceBuilder().withNewFieldRef("v1", "status.podIP").build());
    for (Map.Entry<String, String> variable : family(settings, role.secretVariables).entrySet()) {
      String[] parts = variable.getValue().split(":");
      if (parts.length != 2) {
        throw new IllegalArgumentException(
            PodRole.prefixOf(role.secretVariables) + variable.getKey() + " must be SECRET:KEY.");
      }
      setVariable(
          container,
          variable.getKey(),
          new EnvVarSourceBuilder().withNewSecretKeyRef(parts[1], parts[0], false).build());
    }
  }

  static void setVariable(Container container, String name, String value) {
    container.getEnv().removeIf(variable -> name.equals(variable.getName()));
    container.getEnv().add(new EnvVar(name, literal(value), null));
  }

  private static void setVariable(Container container, String name, EnvVarSource source) {
    container.getEnv().removeIf(variable -> name.equals(variable.getName()));
    container.getEnv().add(new EnvVar(name, null, source));
  }

  /** The kubelet expands $(NAME) in arguments and variables, and turns $$ into $. */
  private static String literal(String text) {
    return text.replace("$", "$$");
  }

  static Quantity quantity(String key, String text) {
    try {
      Quantity quantity = new Quantity(text.strip());
      quantity.getNumericalAmount();
      return quantity;
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(
          key + " cannot be '" + text + "'. Give a quantity such as 2, 500m or 10Gi.", e);
    }
  }
}

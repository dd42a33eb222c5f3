package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.EphemeralVolumeSource;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpecBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimTemplate;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimVolumeSource;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a pod the volumes that the settings ask for, a working folder and scratch space. */
record PodVolumes(PodRole role, Settings settings, PodSpec spec, Container container) {
  static final Setting<Boolean> SCRATCH_IN_MEMORY =
      Setting.bool("spark.kubernetes.local.dirs.tmpfs", false)
          .describedAs("Whether a pod's scratch space is in memory, and counts against its limit.");

  private static final String SCRATCH_PREFIX = "spark-local-dir-";

  void addAll() {
    PodRole.family(settings, role.secrets)
        .forEach(
            (secret, path) -> {
              VolumeBuilder volume = named("firesteel-secret-" + spec.getVolumes().size());
              mount(volume.withNewSecret().withSecretName(secret).endSecret().build(), path);
            });
    PodRole.family(settings, role.volumes).keySet().stream()
        .map(this::typeAndName)
        .distinct()
        .forEach(volume -> addDescribed(volume.get(0), volume.get(1)));
    mount(named("firesteel-work").withNewEmptyDir().endEmptyDir().build(), PodLayout.WORK);
    container.setWorkingDir(Objects.requireNonNullElse(container.getWorkingDir(), PodLayout.WORK));
    if (scratchFolders().isEmpty()) {
      String medium = settings.get(SCRATCH_IN_MEMORY) ? "Memory" : null;
      mount(
          named(SCRATCH_PREFIX + 1).withNewEmptyDir().withMedium(medium).endEmptyDir().build(),
          PodLayout.SCRATCH);
    }
    PodBlueprint.setVariable(container, "SPARK_LOCAL_DIRS", String.join(",", scratchFolders()));
  }

  /** What differs from pod to pod, or from application to application. */
  static void finish(PodSpec spec, Container container, String executorId, Volume handedOver) {
    for (Volume volume : spec.getVolumes()) {
      PersistentVolumeClaimVolumeSource claim = volume.getPersistentVolumeClaim();
      if (claim != null) {
        claim.setClaimName(claim.getClaimName().replace("SPARK_EXECUTOR_ID", executorId));
      }
    }
    spec.getVolumes().add(handedOver);
    container.getVolumeMounts().add(mountOf(handedOver, PodLayout.HANDED_OVER));
  }

  private List<String> typeAndName(String key) {
    List<String> parts = List.of(key.split("\\.", 3));
    if (parts.size() < 3) {
      throw new IllegalArgumentException(
          PodRole.prefixOf(role.volumes) + key + " does not have the form " + role.volumes + ".");
    }
    return parts.subList(0, 2);
  }

  private void addDescribed(String type, String name) {
    String prefix = PodRole.prefixOf(role.volumes) + type + "." + name + ".";
    Unread given = new Unread(prefix, new TreeMap<>(settings.withPrefix(prefix)));
    given.optional("mount.readOnly");
    boolean readOnly = settings.get(Setting.bool(prefix + "mount.readOnly", false));
    VolumeBuilder volume = named(name);
    switch (type) {
      case "hostPath" ->
          volume.withNewHostPath(given.required("options.path"), given.optional("options.type"));
      case "nfs" ->
          volume.withNewNfs(
              given.required("options.path"), readOnly, given.required("options.server"));
      case "emptyDir" -> {
        EmptyDirVolumeSource folder = new EmptyDirVolumeSource();
        folder.setMedium(given.optional("options.medium"));
        folder.setSizeLimit(given.values().containsKey("options.sizeLimit") ? given.size() : null);
        volume.withEmptyDir(folder);
      }
      case "persistentVolumeClaim" -> {
        String claim = given.required("options.claimName");
        if (claim.equals("OnDemand")) {
          volume.withEphemeral(claimOfThePod(given));
        } else {
          volume.withNewPersistentVolumeClaim(claim, readOnly);
        }
      }
      default ->
          throw new IllegalArgumentException(
              prefix
                  + "* names no type of volume. Give hostPath, emptyDir, nfs or persistentVolumeClaim, or use a pod template.");
    }
    VolumeMount mount = mount(volume.build(), given.required("mount.path"));
    mount.setReadOnly(readOnly);
    mount.setSubPath(given.optional("mount.subPath"));
    mount.setSubPathExpr(given.optional("mount.subPathExpr"));
    given.refuseTheRest();
  }

  /**
   * Kubernetes creates such a claim with its pod and deletes it too, so no permission is needed.
   */
  private static EphemeralVolumeSource claimOfThePod(Unread given) {
    return new EphemeralVolumeSource(
        new PersistentVolumeClaimTemplate(
            null,
            new PersistentVolumeClaimSpecBuilder()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(given.optional("options.storageClass"))
                .withNewResources()
                .addToRequests("storage", given.size())
                .endResources()
                .build()));
  }

  private List<String> scratchFolders() {
    return container.getVolumeMounts().stream()
        .filter(mount -> String.valueOf(mount.getName()).startsWith(SCRATCH_PREFIX))
        .map(VolumeMount::getMountPath)
        .toList();
  }

  private VolumeMount mount(Volume volume, String path) {
    VolumeMount mount = mountOf(volume, path);
    spec.getVolumes().add(volume);
    container.getVolumeMounts().add(mount);
    return mount;
  }

  private static VolumeMount mountOf(Volume volume, String path) {
    return new VolumeMountBuilder().withName(volume.getName()).withMountPath(path).build();
  }

  private static VolumeBuilder named(String name) {
    return new VolumeBuilder().withName(name);
  }

  /** The properties of one volume that nothing has asked for yet. */
  private record Unread(String prefix, Map<String, String> values) {
    @Nullable String optional(String property) {
      return values.remove(property);
    }

    String required(String property) {
      String value = optional(property);
      if (value == null) {
        throw new IllegalArgumentException("Set " + prefix + property + ".");
      }
      return value;
    }

    Quantity size() {
      return PodBlueprint.quantity(prefix + "options.sizeLimit", required("options.sizeLimit"));
    }

    void refuseTheRest() {
      if (!values.isEmpty()) {
        throw new IllegalArgumentException(
            prefix + values.keySet().iterator().next() + " is no property of such a volume.");
      }
    }
  }
}

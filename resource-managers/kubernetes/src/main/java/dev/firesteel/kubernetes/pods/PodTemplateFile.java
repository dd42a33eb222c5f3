package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.Settings;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/** Reads the pod that a user wants a role's pods to start from. */
final class PodTemplateFile {
  private PodTemplateFile() {}

  /** The pod has metadata and a spec, and the JVM's container is named in an annotation. */
  static Pod read(PodRole role, Settings settings, KubernetesSerialization serialization) {
    Pod pod =
        settings
            .get(role.template)
            .map(file -> parse(role, file, serialization))
            .orElseGet(Pod::new);
    pod.setMetadata(Objects.requireNonNullElseGet(pod.getMetadata(), ObjectMeta::new));
    pod.setSpec(Objects.requireNonNullElseGet(pod.getSpec(), PodSpec::new));
    List<Container> containers = pod.getSpec().getContainers();
    if (containers.isEmpty()) {
      containers.add(new Container());
    }
    if (containers.get(0).getName() == null) {
      containers.get(0).setName("spark-kubernetes-" + role.word());
    }
    Optional<String> chosen = settings.get(role.templateContainer);
    if (chosen.isPresent()
        && containers.stream().noneMatch(c -> chosen.get().equals(c.getName()))) {
      throw new IllegalArgumentException(
          "%s is '%s', but the template has no such container."
              .formatted(role.templateContainer, chosen.get()));
    }
    pod.getMetadata()
        .getAnnotations()
        .put(PodStatuses.MAIN_CONTAINER, chosen.orElse(containers.get(0).getName()));
    return pod;
  }

  private static Pod parse(PodRole role, String file, KubernetesSerialization serialization) {
    try {
      String text = Strings.CS.removeStart(Files.readString(Uploads.pathOf(file)), "\uFEFF");
      Pod pod = serialization.unmarshal(text, Pod.class);
      if (pod == null || !"Pod".equals(pod.getKind())) {
        throw new IOException("It is empty, or its kind is not Pod.");
      }
      // In the copy, a key with no value has become an empty list or map.
      return serialization.clone(pod);
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "%s names %s, which cannot be read as a pod: %s".formatted(role.template, file, e), e);
    }
  }
}

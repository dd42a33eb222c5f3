package dev.firesteel.kubernetes.pods;

import dev.firesteel.core.cluster.jvm.PackedProgram;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.KeyToPathBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ProjectedVolumeSourceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Files for {@link PodLayout#HANDED_OVER}, in as few Secrets as can hold them. */
public final class SecretFiles {
  private final PodNames names;
  private final PodRole role;

  /** Each Secret's files, by path. */
  private final List<Map<String, byte[]>> contents = new ArrayList<>();

  /** Adds the configuration files in the folders that the environment names. */
  SecretFiles(
      PodNames names, PodRole role, Map<String, byte[]> files, Map<String, String> environment)
      throws IOException {
    this.names = names;
    this.role = role;
    Map<String, byte[]> all = new LinkedHashMap<>(files);
    addConfiguration(all, environment.getOrDefault("HADOOP_CONF_DIR", ""), "*.xml");
    addConfiguration(
        all, environment.getOrDefault("SPARK_CONF_DIR", ""), "{*.xml,log4j.properties}");
    long room = -1;
    for (Map.Entry<String, byte[]> file : all.entrySet()) {
      if (file.getValue().length > room) {
        contents.add(new LinkedHashMap<>());
        room = PackedProgram.PIECE_BYTES;
      }
      contents.get(contents.size() - 1).put(file.getKey(), file.getValue());
      room -= file.getValue().length;
    }
  }

  public List<Secret> secrets(Optional<Pod> owner) {
    List<Secret> secrets = new ArrayList<>();
    for (Map<String, byte[]> files : contents) {
      Map<String, String> data = new LinkedHashMap<>();
      files
          .values()
          .forEach(f -> data.put(key(data.size()), Base64.getEncoder().encodeToString(f)));
      secrets.add(
          new SecretBuilder()
              .withNewMetadata()
              .withName(names.secret(role, secrets.size()))
              .addToLabels(names.selector(role))
              .withOwnerReferences(ownedBy(owner))
              .endMetadata()
              .withImmutable(true)
              .withData(data)
              .build());
    }
    return secrets;
  }

  Volume volume() {
    ProjectedVolumeSourceBuilder sources = new ProjectedVolumeSourceBuilder();
    for (int i = 0; i < contents.size(); i++) {
      List<KeyToPath> items = new ArrayList<>();
      for (String path : contents.get(i).keySet()) {
        items.add(new KeyToPathBuilder().withKey(key(items.size())).withPath(path).build());
      }
      sources
          .addNewSource()
          .withNewSecret()
          .withName(names.secret(role, i))
          .withItems(items)
          .endSecret()
          .endSource();
    }
    return new VolumeBuilder().withName("firesteel-files").withProjected(sources.build()).build();
  }

  static List<OwnerReference> ownedBy(Optional<Pod> owner) {
    return owner.stream()
        .map(
            pod ->
                new OwnerReferenceBuilder()
                    .withApiVersion("v1")
                    .withKind("Pod")
                    .withName(pod.getMetadata().getName())
                    .withUid(pod.getMetadata().getUid())
                    .withController(true)
                    .build())
        .toList();
  }

  /** A path may hold characters that a key may not. */
  private static String key(int number) {
    return "file-" + number;
  }

  private static void addConfiguration(Map<String, byte[]> files, String folder, String glob)
      throws IOException {
    if (folder.isEmpty() || !Files.isDirectory(Path.of(folder))) {
      return;
    }
    try (DirectoryStream<Path> matches = Files.newDirectoryStream(Path.of(folder), glob)) {
      for (Path file : matches) {
        if (Files.isRegularFile(file) && Files.isReadable(file) && !Files.isHidden(file)) {
          if (Files.size(file) > PackedProgram.PIECE_BYTES) {
            throw new IOException(
                file + " is too large for a Secret. Move it to /opt/firesteel/conf in the image.");
          }
          files.put(PodLayout.CONF + "/" + file.getFileName(), Files.readAllBytes(file));
        }
      }
    }
  }
}

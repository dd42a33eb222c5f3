package dev.firesteel.yarn.client;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.Path;

/**
 * One entry of a list of files: a local path or a URI, perhaps with a glob, and then perhaps {@code
 * #alias}.
 *
 * @param key the setting that holds it, for errors
 * @param alias "" if there is none
 */
record FileSource(String key, Path path, String alias) {
  private static final List<String> RESERVED =
      List.of(".", "..", "tmp", "container_tokens", "launch_container.sh");

  static FileSource parse(String key, String entry) {
    int hash = entry.lastIndexOf('#');
    String location = hash < 0 ? entry : entry.substring(0, hash);
    return new FileSource(key, toPath(location), hash < 0 ? "" : entry.substring(hash + 1));
  }

  private static Path toPath(String location) {
    if (!location.matches("[A-Za-z][A-Za-z0-9+.-]*:/.*")) {
      return new Path(new File(location).getAbsoluteFile().toURI());
    }
    try {
      return new Path(new URI(location));
    } catch (URISyntaxException unescaped) {
      return new Path(location);
    }
  }

  /** Whether it is a {@code local:} URI, which says that every node has the file already. */
  boolean isOnEveryNode() {
    return "local".equals(path.toUri().getScheme());
  }

  /** The name in a container of a file that this matches. Throws if YARN cannot deliver it. */
  String linkFor(String fileName, boolean isArchive) {
    String link = alias.isEmpty() ? fileName : alias;
    for (String name : List.of(fileName, link)) {
      // A NodeManager pastes both names into a shell script.
      if (!name.matches("[^\"$`\\\\/:#?\\p{Cntrl}]+")) {
        throw refusal("YARN cannot deliver the name '" + name + "'. Use none of \" $ ` \\ / : # ?");
      }
    }
    if (RESERVED.contains(link) || link.startsWith("__spark_")) {
      throw refusal(
          "a container needs the name '" + link + "' itself. Choose another with PATH#NAME.");
    }
    if (isArchive
        && !Strings.CS.endsWithAny(
            fileName.toLowerCase(Locale.ROOT), ".zip", ".jar", ".tar", ".tar.gz", ".tgz")) {
      throw refusal("YARN unpacks only .zip, .jar, .tar, .tar.gz and .tgz files.");
    }
    return link;
  }

  private IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(key + " names " + path + ", but " + problem);
  }
}

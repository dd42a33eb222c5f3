package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.common.Settings;
import java.util.List;

/**
 * A program whose driver is to run on the cluster.
 *
 * @param resource the URI of the application's jar, or "" if it has none
 * @param settings all of them, with files as URIs; {@code spark.jars} ends with the resource
 */
@Public
public record Submission(
    String master, String mainClass, String resource, List<String> arguments, Settings settings) {}

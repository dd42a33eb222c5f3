/**
 * The bridge to Hadoop: its configuration, file systems, codecs, InputFormats and OutputFormats.
 * Core finds it through a {@code ServiceLoader}, when first needed. It may depend on core.
 */
package dev.firesteel.hadoop;

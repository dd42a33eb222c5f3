/**
 * Datasets from files and to files, and checkpoints. It joins the formats of {@code data.io} to
 * {@code lineage}, and depends on those and on what they may depend on.
 */
package dev.firesteel.core.plan.files;

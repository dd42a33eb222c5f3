/**
 * Compresses the engine's own bytes on their way to a link or a disk, and decides when that pays.
 * Uses no other package of core.
 */
package dev.firesteel.core.data.compression;

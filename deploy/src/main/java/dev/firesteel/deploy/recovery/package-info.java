/**
 * Which Master leads, and what it leaves for the next one. It knows nothing of what the records
 * mean, and depends on no other package of this module.
 */
package dev.firesteel.deploy.recovery;

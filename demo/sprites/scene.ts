import { mountDrawGallery } from '../shared/draw-gallery.ts';
import { createAquarium } from '../shared/sprites/aquarium.ts';
import { playSprites } from '../shared/sprites/play.ts';

const gallery = mountDrawGallery('sprites');
playSprites(gallery, createAquarium(gallery.count));

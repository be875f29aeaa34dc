import type { ContextRecorder } from '../context.ts';
import * as GL from '../gl-enums.ts';
import { stateValue, UNREADABLE } from '../gl-enums.ts';
import { bindingOfImage } from '../resources.ts';
import type { TextureShadow } from '../texture-shadow.ts';
import { isAttachmentPoint, isFramebufferTarget } from '../valid-state.ts';
import { after, type MethodTable } from '../wrappers.ts';

/** What GL makes of a call's last arguments. `unclear` has it asked. */
type Judgement = 'taken' | 'refused' | 'unclear';

function attach(
  context: ContextRecorder,
  target: number,
  point: number,
  image: TextureShadow | undefined,
  judgement: Judgement,
): void {
  context.counters.stateChanges++;
  if (target === UNREADABLE || point === UNREADABLE || judgement === 'unclear')
    return context.realState.rereadAttachments();
  if (judgement === 'refused' || !isFramebufferTarget(context, target) || !isAttachmentPoint(context, point))
    return;
  const framebuffer = context.state.framebufferAt(target);
  if (!framebuffer) return;
  image?.noteAttached();
  framebuffer.attach(point, image, context.isWebGl2);
  context.state.refreshTarget();
}

/** `isFitting` says whether the call names the kind of image that this one is. */
function judge(
  context: ContextRecorder,
  object: unknown,
  image: TextureShadow | undefined,
  isFitting: boolean,
): Judgement {
  if (object && (image ? image.isDeleted : !context.isPreexisting)) return 'refused';
  return isFitting && (!object || image?.boundAs !== undefined) ? 'taken' : 'unclear';
}

function attachLayer(
  context: ContextRecorder,
  target: unknown,
  point: unknown,
  object: unknown,
  levelArgument: unknown,
  layerArgument: unknown,
): void {
  const texture = context.resources.knownImage(object);
  const [level, layer] = [stateValue(levelArgument), stateValue(layerArgument)];
  const isLayered = texture?.boundAs === GL.TEXTURE_2D_ARRAY || texture?.boundAs === GL.TEXTURE_3D;
  const isWithin =
    level >= 0 && level < (texture?.levels ?? 1) && layer >= 0 && layer < (texture?.shape.depth ?? 1);
  const isFitting = isWithin && (!texture || isLayered);
  attach(context, stateValue(target), stateValue(point), texture, judge(context, object, texture, isFitting));
}

export const framebufferMethods: MethodTable = {
  bindRenderbuffer: after(({ resources }, target, object) =>
    resources.bindRenderbuffer(stateValue(target), object),
  ),
  bindFramebuffer: after((context, target, object) => context.bindFramebuffer(stateValue(target), object)),
  deleteFramebuffer: after((context, object) => context.deleteFramebuffer(object)),

  'framebufferTexture2D framebufferTexture2DMultisampleEXT': after(
    (context, target, point, imageTarget, object, levelArgument) => {
      const texture = context.resources.knownImage(object);
      const [binding, level] = [bindingOfImage(stateValue(imageTarget)), stateValue(levelArgument)];
      const isLevel = level === 0 || (level > 0 && level < (texture?.levels ?? 0) && context.isWebGl2);
      const isFitting = isLevel && binding !== undefined && (!texture || binding === texture.boundAs);
      attach(
        context,
        stateValue(target),
        stateValue(point),
        texture,
        judge(context, object, texture, isFitting),
      );
    },
  ),

  framebufferTextureLayer: after(attachLayer),
  framebufferTextureMultiviewOVR: after((context, target, point, object, level, firstLayer) => {
    context.gpuTimer.bar();
    attachLayer(context, target, point, object, level, firstLayer);
  }),
  // From `OCULUS_multiview`, which has the count of samples before the first layer.
  framebufferTextureMultisampleMultiviewOVR: after((context, target, point, object, level) => {
    context.gpuTimer.bar();
    attachLayer(context, target, point, object, level, 0);
  }),

  framebufferRenderbuffer: after((context, target, point, imageTarget, object) => {
    const renderbuffer = context.resources.knownImage(object);
    const isFitting = stateValue(imageTarget) === GL.RENDERBUFFER;
    attach(
      context,
      stateValue(target),
      stateValue(point),
      renderbuffer,
      judge(context, object, renderbuffer, isFitting),
    );
  }),
};

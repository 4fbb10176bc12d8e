using System.Collections;
using PuerFsm;
using UnityEngine;

/// <summary>Something for the 2D sample NPCs to chase. They find it by the tag Player and its Collider2D.</summary>
[RequireComponent(typeof(Rigidbody2D))]
public class SamplePlayer2D : MonoBehaviour
{
    const float SecondsPerFootstep = 0.4f;

    public float health = 100;

    Rigidbody2D body;

    /// <summary>Walks through the points. NPCs within <paramref name="noiseRange"/> metres hear its footsteps.</summary>
    public IEnumerator Walk(float speed, float noiseRange, params Vector2[] points)
    {
        float nextFootstep = 0;
        Vector3 position = body.position;
        foreach (Vector3 point in points)
        {
            while (position != point)
            {
                body.MovePosition(
                    position = Vector3.MoveTowards(position, point, speed * Time.fixedDeltaTime)
                );
                if (noiseRange > 0 && Time.time >= nextFootstep)
                {
                    nextFootstep = Time.time + SecondsPerFootstep;
                    NpcHost.MakeNoise(position, noiseRange, source: gameObject);
                }
                yield return new WaitForFixedUpdate();
            }
        }
    }

    /// <summary>Flies an arc to a point, which takes a second.</summary>
    public IEnumerator JumpTo(Vector2 point)
    {
        Vector2 from = body.position;
        for (float part = 0; part < 1; )
        {
            part = Mathf.Min(1, part + Time.fixedDeltaTime);
            body.MovePosition(from + (point - from) * part + Vector2.up * (6 * part * (1 - part)));
            yield return new WaitForFixedUpdate();
        }
    }

    void Awake()
    {
        body = GetComponent<Rigidbody2D>();
        (body.bodyType, body.interpolation) = (
            RigidbodyType2D.Kinematic,
            RigidbodyInterpolation2D.Interpolate
        );
    }
}

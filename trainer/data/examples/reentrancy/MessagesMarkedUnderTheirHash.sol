// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRoots {
    function holds(bytes32 leaf, bytes32[] calldata proof) external view returns (bool);
}

interface IMailbox {
    function handle(uint256 origin, address sender, bytes calldata payload) external;
}

contract Inbox {
    IRoots private immutable roots;
    mapping(bytes32 => bool) private delivered;

    constructor(IRoots source) {
        roots = source;
    }

    function relay(address target, uint256 nonce, bytes calldata payload, bytes32[] calldata proof) external {
        bytes32 id = keccak256(abi.encode(target, nonce, payload));
        require(roots.holds(id, proof) && !delivered[id]);
        (bool ok, ) = target.call(payload); // want reentrancy
        if (ok) delivered[id] = true;
    }

    function process(address target, uint256 origin, address sender, bytes calldata payload, bytes32[] calldata proof) external {
        bytes32 id = keccak256(abi.encode(target, origin, sender, payload));
        require(roots.holds(id, proof));
        require(delivered[id] == false);
        IMailbox(target).handle(origin, sender, payload); // want reentrancy
        delivered[id] = true;
    }

    function relayInOrder(address target, uint256 nonce, bytes calldata payload, bytes32[] calldata proof) external {
        bytes32 id = keccak256(abi.encode(target, nonce, payload));
        require(roots.holds(id, proof) && !delivered[id]);
        delivered[id] = true;
        (bool ok, ) = target.call(payload);
        require(ok);
    }
}

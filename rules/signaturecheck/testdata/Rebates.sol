// SPDX-License-Identifier: MIT
// Rebates that a clerk signs.
pragma solidity ^0.8.20;

contract Rebates {
    address public clerk = msg.sender;
    mapping(uint256 => bool) public settled;

    function _signed(bytes32 digest, uint8 v, bytes32 r, bytes32 s) private view returns (bool) {
        return ecrecover(digest, v, r, s) == clerk;
    }

    function collect(uint256 wad, uint8 v, bytes32 r, bytes32 s) external {
        require(_signed(keccak256(abi.encode(block.chainid, this, msg.sender, wad)), v, r, s)); // want signature-check
        payable(msg.sender).transfer(wad);
    }

    function collectTo(uint256 id, address payable to, uint256 wad, uint8 v, bytes32 r, bytes32 s) external {
        require(!settled[id]);
        settled[id] = true;
        require(_signed(keccak256(abi.encode(block.chainid, this, id, wad)), v, r, s)); // want signature-check
        to.transfer(wad);
    }

    function collectAnywhere(uint256 id, uint256 wad, uint8 v, bytes32 r, bytes32 s) external {
        require(!settled[id]);
        settled[id] = true;
        require(_signed(keccak256(abi.encode(id, msg.sender, wad)), v, r, s)); // want signature-check note
        payable(msg.sender).transfer(wad);
    }

    function collectOnce(uint256 id, uint256 wad, uint8 v, bytes32 r, bytes32 s) external {
        require(!settled[id]);
        settled[id] = true;
        require(_signed(keccak256(abi.encode(block.chainid, this, id, msg.sender, wad)), v, r, s));
        payable(msg.sender).transfer(wad);
    }
}

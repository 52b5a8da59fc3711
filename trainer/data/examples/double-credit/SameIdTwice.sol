// SPDX-License-Identifier: MIT
// Claims over a list of ids that may name one id many times.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

interface INft {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract NftRewards {
    IERC20 public token;
    INft public nft;
    uint256 public rate;
    address public owner = msg.sender;
    mapping(uint256 => uint256) public lastClaim;
    mapping(uint256 => bool) public used;

    function _due(uint256[] calldata ids) private view returns (uint256 total) {
        for (uint256 i; i < ids.length; i++) {
            require(nft.ownerOf(ids[i]) == msg.sender);
            total += (block.timestamp - lastClaim[ids[i]]) * rate;
        }
    }

    function _restart(uint256[] calldata ids) private {
        for (uint256 i; i < ids.length; i++) {
            lastClaim[ids[i]] = block.timestamp;
        }
    }

    function claim(uint256[] calldata ids) external { // want double-credit
        uint256 total = _due(ids);
        _restart(ids);
        token.transfer(msg.sender, total);
    }

    function claimAsOwner(uint256[] calldata ids) external {
        require(msg.sender == owner);
        uint256 total = _due(ids);
        _restart(ids);
        token.transfer(msg.sender, total);
    }

    function claimAndStake(uint256[] calldata ids) external {
        uint256 total = _due(ids);
        for (uint256 i; i < ids.length; i++) {
            lastClaim[ids[i]] = block.timestamp;
            nft.transferFrom(msg.sender, address(this), ids[i]);
        }
        token.transfer(msg.sender, total);
    }

    function claimOne(uint256 id) external { // want double-credit
        require(nft.ownerOf(id) == msg.sender);
        token.transfer(msg.sender, (block.timestamp - lastClaim[id]) * rate);
    }

    function claimInTurn(uint256[] calldata ids) external {
        uint256 total;
        for (uint256 i; i < ids.length; i++) {
            total += (block.timestamp - lastClaim[ids[i]]) * rate;
            lastClaim[ids[i]] = block.timestamp;
        }
        token.transfer(msg.sender, total);
    }

    function claimSorted(uint256[] calldata ids) external {
        uint256 total;
        for (uint256 i; i < ids.length; i++) {
            require(i == 0 || ids[i] > ids[i - 1]);
            total += (block.timestamp - lastClaim[ids[i]]) * rate;
        }
        _restart(ids);
        token.transfer(msg.sender, total);
    }
}

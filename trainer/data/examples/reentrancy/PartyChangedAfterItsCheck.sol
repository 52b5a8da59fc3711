// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface INft {
    function safeTransferFrom(address from, address to, uint256 id) external;
}

struct Barter {
    address maker;
    address taker;
    uint256 offered;
    uint256 wanted;
    bool closed;
}

abstract contract Barters {
    INft internal nft;
    mapping(uint256 => Barter) internal barters;

    function offer(uint256 id, address taker, uint256 offered, uint256 wanted) external {
        require(barters[id].maker == address(0));
        barters[id] = Barter(msg.sender, taker, offered, wanted, false);
    }
}

contract EditableBarters is Barters {
    function setTaker(uint256 id, address taker) external {
        require(barters[id].maker == msg.sender);
        barters[id].taker = taker;
    }

    function take(uint256 id) external {
        require(barters[id].taker == msg.sender && !barters[id].closed);
        barters[id].closed = true;
        nft.safeTransferFrom(barters[id].maker, msg.sender, barters[id].offered); // want reentrancy
        nft.safeTransferFrom(barters[id].taker, barters[id].maker, barters[id].wanted);
    }

    function takeFromCopy(uint256 id) external {
        Barter memory barter = barters[id];
        require(barter.taker == msg.sender && !barter.closed);
        barters[id].closed = true;
        nft.safeTransferFrom(barter.maker, msg.sender, barter.offered);
        nft.safeTransferFrom(barter.taker, barter.maker, barter.wanted);
    }
}

contract FrozenBarters is Barters {
    function setTaker(uint256 id, address taker) external {
        require(barters[id].maker == msg.sender && !barters[id].closed);
        barters[id].taker = taker;
    }

    function take(uint256 id) external {
        require(barters[id].taker == msg.sender && !barters[id].closed);
        barters[id].closed = true;
        nft.safeTransferFrom(barters[id].maker, msg.sender, barters[id].offered);
        nft.safeTransferFrom(barters[id].taker, barters[id].maker, barters[id].wanted);
    }
}

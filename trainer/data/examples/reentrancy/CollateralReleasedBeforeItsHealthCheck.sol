// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";

contract PawnShop {
    IERC721 public immutable art;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;
    mapping(uint256 => address) public pledger;

    constructor(IERC721 collection) {
        art = collection;
    }

    function pledge(uint256 id) external {
        pledger[id] = msg.sender;
        pledged[msg.sender] += 1;
        art.transferFrom(msg.sender, address(this), id);
    }

    function borrow(uint256 amount) external {
        require(debt[msg.sender] + amount <= pledged[msg.sender] * 1 ether, "unhealthy");
        debt[msg.sender] += amount;
        payable(msg.sender).transfer(amount);
    }

    function release(uint256 id) external { // want reentrancy
        require(pledger[id] == msg.sender, "not yours");
        require(debt[msg.sender] <= (pledged[msg.sender] - 1) * 1 ether, "unhealthy");
        delete pledger[id];
        art.safeTransferFrom(address(this), msg.sender, id);
        pledged[msg.sender] -= 1;
    }
}

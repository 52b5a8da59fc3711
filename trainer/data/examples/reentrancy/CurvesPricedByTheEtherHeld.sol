// SPDX-License-Identifier: MIT
pragma solidity ^0.8.17;

import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import "@openzeppelin/contracts/security/ReentrancyGuard.sol";

contract BackedCoin is ERC20, ReentrancyGuard {
    constructor() ERC20("Backed", "BCK") {}

    receive() external payable {
        uint256 reserve = address(this).balance - msg.value;
        _mint(msg.sender, totalSupply() * msg.value * 94 / 100 / reserve);
    }

    function sell(uint256 amount) external nonReentrant { // want reentrancy
        uint256 proceeds = amount * 94 / 100 * address(this).balance / totalSupply();
        (bool ok, ) = payable(msg.sender).call{value: proceeds, gas: 90000}("");
        require(ok, "not paid");
        _burn(msg.sender, amount);
    }
}

contract TradeInCoin is ERC20 {
    address payable private immutable team = payable(msg.sender);

    constructor() ERC20("Trade-in", "TIN") {}

    function buyWithArt(address[] calldata collections, uint256[] calldata ids) external payable { // want reentrancy
        require(msg.value >= collections.length * 0.01 ether, "fee");
        for (uint256 i; i < collections.length; i++) {
            IERC721(collections[i]).transferFrom(msg.sender, address(this), ids[i]);
        }
        _mint(msg.sender, msg.value * totalSupply() / (address(this).balance - msg.value));
    }

    function sell(uint256 amount) external {
        uint256 proceeds = amount * address(this).balance / totalSupply();
        _burn(msg.sender, amount);
        (bool ok, ) = msg.sender.call{value: proceeds}("");
        require(ok, "not paid");
    }
}

contract FanKeys {
    mapping(address => uint256) public steepness;
    mapping(address => uint256) public issued;
    mapping(address => mapping(address => uint256)) public held;

    function setSteepness(uint256 value) external {
        require(issued[msg.sender] == 0, "already trading");
        steepness[msg.sender] = value;
    }

    function quote(address star, uint256 from, uint256 count) public view returns (uint256) {
        return (2 * from + count) * count * (steepness[star] + 1) * 1e12;
    }

    function buy(address star, uint256 count) external payable { // want reentrancy
        uint256 supply = issued[star];
        uint256 cost = quote(star, supply, count);
        require(msg.value >= cost + cost / 20, "underpaid");
        (bool ok, ) = star.call{value: cost / 20}("");
        require(ok, "fee");
        held[star][msg.sender] += count;
        issued[star] = supply + count;
    }

    function sell(address star, uint256 count) external {
        uint256 proceeds = quote(star, issued[star] - count, count);
        held[star][msg.sender] -= count;
        issued[star] -= count;
        (bool ok, ) = msg.sender.call{value: proceeds}("");
        require(ok, "not paid");
    }
}

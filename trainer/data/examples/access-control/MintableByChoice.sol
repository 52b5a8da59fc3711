// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// A deployment that turns minting on means it for the owner. The flag keeps no outsider away.
contract ConfigurableToken {
    address public owner = msg.sender;
    bool public immutable mintable;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(bool canMint) { mintable = canMint; }

    function mint(address to, uint256 amount) external { // want access-control
        require(mintable, "fixed supply");
        totalSupply += amount;
        balanceOf[to] += amount;
    }

    function mintAsOwner(address to, uint256 amount) external {
        require(mintable && msg.sender == owner);
        totalSupply += amount;
        balanceOf[to] += amount;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}

contract GeneratedToken is ERC20, Ownable {
    bool private mintingEnabled;

    constructor(bool canMint) ERC20("Generated", "GEN") Ownable(msg.sender) { mintingEnabled = canMint; }

    function mint(uint256 amount) external { // want access-control
        require(mintingEnabled);
        _mint(msg.sender, amount);
    }

    function burnAsOwner(uint256 amount) external onlyOwner { _burn(owner(), amount); }
}

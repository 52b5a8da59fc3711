pragma solidity ^0.8.24;

contract MissingBases is ERC721, AccessControl {
    uint128 total;

    function mintSetsTheOwner(uint256 id) external { _mint(msg.sender, id); }

    function transferMovesTheItem(address to, uint256 id) external {
        require(_isApprovedOrOwner(msg.sender, id));
        _transfer(_requireOwned(id), to, id);
    }

    function grantingNeedsAnAdmin(address who) external { grantRole("minter", who); }

    function castsKeepTheValue(uint256 n, Amount amount) external {
        total = n.toUint128();
        total = Amount.unwrap(amount);
    }
}
